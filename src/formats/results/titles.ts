// Titles are given as `titleOf` spells them.

/** Ours, which a spreadsheet's user may have translated. */
export const TITLES = {
  strategy: ["strategy", "strategy name", "stratégie", "strategie"],
  shots: ["shots", "shot count", "coups"],
  game: ["game", "partie"],
  result: ["result"],
  seed: ["seed"],
  placement: ["placement"],
  rules: ["rules"],
} as const;

export type Column = keyof typeof TITLES;

/** The columns that say which boards were played. */
export const SETTINGS = ["seed", "placement", "rules"] as const;

/** What other tools call the two columns that a comparison needs. */
export const OTHER_TITLES = {
  strategy:
    /^(strategy|strat|bot|agent|algo|algorithme?|player|joueur|ai|ia|method|méthode|model|solver|shooter|policy|name|nom)( ?(name|type))?$/,
  shots:
    /^((n|no|nb|num|number|total|nombre) ?(of |de )?)?(shots?|moves?|turns?|guess(es)?|steps|coups|tirs|tours)( ?(count|taken|fired|made|used|needed|total|to win))?$/,
};
export const ROW_NUMBER =
  /^(|(game|partie|run|trial|round|match|episode|iteration|sim|simulation|test|board|row)( ?(id|no|nr|num|number|index))?|id|idx|index|i|no|seed|unnamed 0)$/;
/** A column that says how many games a row stands for. */
export const WEIGHT = /^((n|num|number of|total) ?)?(games|count|freq|frequency|occurrences)$/;
/** Words that title a figure, and so no strategy. */
export const FIGURE =
  /\b(hits|miss(es)?|time|timestamp|date|seconds|ms|duration|accuracy|wins?|won|winner|loss(es)?|score|mean|avg|average|median|rank|size|attempts|ships|sunk|row|col|column)\b/;

export const REMARK = /^(remar(k|que)s?|notes?|comment(aire)?s?)$/;
