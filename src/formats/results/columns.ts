import { basename, extname } from "node:path";
import { InputError, quote } from "../../input/errors.js";
import { wholeNumber } from "../csv/cells.js";
import {
  filled,
  type Header,
  headerAboveNumbers,
  headerWithTitles,
  isMissing,
  isNumber,
  titleOf,
} from "../csv/header.js";
import { inputName, STDIN } from "../input.js";
import { FIGURE, OTHER_TITLES, REMARK, ROW_NUMBER, TITLES, WEIGHT } from "./titles.js";

/** The titles that a user gives for another tool's columns. */
export interface ColumnOptions {
  readonly strategyColumn?: string;
  readonly shotsColumn?: string;
}

export type Column = keyof typeof TITLES;

/** Which columns of a results file hold what. */
export interface ResultsColumns {
  readonly header: Header;
  /** -1 for a column that the file lacks. */
  readonly at: Readonly<Record<Column, number>>;
  /** Where no column names the strategies: the columns of counts, and whose they are. */
  readonly counts: readonly { readonly at: number; readonly strategy: string }[];
  /** How it was read, if the file is not ours. */
  readonly note?: string;
}

const NONE = { strategy: -1, shots: -1, game: -1, result: -1, seed: -1, placement: -1, rules: -1 };

/** Finds the strategies and their shots in the first lines of a file, or says what it found instead. */
export function findColumns(path: string, head: readonly string[], options: ColumnOptions): ResultsColumns {
  const name = inputName(path);
  const text = head.join("\n").trim();
  if (text === "") throw new InputError(`${name} is empty: it needs columns titled strategy and shots`);
  const wanted = (column: "strategy" | "shots"): readonly string[] => {
    const given = options[`${column}Column`];
    return given === undefined ? TITLES[column] : [titleOf(given)];
  };
  const isUsual = (title: string): boolean =>
    wanted("shots").includes(title) || OTHER_TITLES.shots.test(title);
  const header =
    headerWithTitles(head, [wanted("strategy"), wanted("shots")]) ?? headerAboveNumbers(head, isUsual);
  if (header === undefined || /^(\{|\[\s*[[{])/.test(head[header.linesAbove - 1] ?? text)) {
    const kind = /^[[{]/.test(text) ? "is JSON, not a table" : "has no header, nor a row of numbers";
    throw new InputError(`${name} ${kind}: it needs columns titled strategy and shots`);
  }
  return new ColumnFinder(path, header, options).columns();
}

class ColumnFinder {
  private readonly name: string;
  private readonly titles: readonly string[];

  constructor(
    private readonly path: string,
    private readonly header: Header,
    private readonly options: ColumnOptions,
  ) {
    this.name = inputName(path);
    this.titles = header.titles.map(titleOf);
  }

  columns(): ResultsColumns {
    const { titles } = this;
    const [strategy, shots] = [this.find("strategy"), this.find("shots")];
    if (shots < 0 && ["strategy", "rank", "games", "mean"].every((title) => titles.includes(title))) {
      throw new InputError(
        `${this.name} is a summary, with a row for each strategy and none for each game: compare the file that --output writes`,
      );
    }
    const ours =
      strategy === this.own("strategy") && shots === this.own("shots") && Math.min(strategy, shots) >= 0;
    const weight = titles.findIndex((title, at) => WEIGHT.test(title) && at !== shots && titles.length > 1);
    if (weight >= 0 && !ours && this.options.shotsColumn === undefined) {
      const fix =
        "give a row for each game or, if it has that, confirm it with --strategy-column and --shots-column";
      throw this.cannotTell(`whether a row is one game or, by its ${this.title(weight)}, several`, fix);
    }
    if (!this.header.titled) return this.untitled();
    if (strategy >= 0 && shots >= 0) return this.rowForEachGame(strategy, shots, ours, weight >= 0);
    if (strategy >= 0) throw this.cannotTell("which column has the shots");
    if (shots < 0) return this.columnForEachStrategy();
    const couldName = this.filledColumns().some((at) => at !== this.own("result") && this.holdsNames(at));
    if (couldName && this.options.shotsColumn === undefined)
      throw this.cannotTell("which column names the strategy");
    return this.oneStrategy([shots]);
  }

  private rowForEachGame(strategy: number, shots: number, ours: boolean, weighted: boolean): ResultsColumns {
    const at = { ...NONE, strategy, shots };
    // Another tool may mean something else by these titles, unless it has all three.
    const settings = ["seed", "placement", "rules"] as const;
    const hasSettings = settings.every((column) => this.own(column) >= 0);
    for (const column of ["game", "result", ...(ours || hasSettings ? settings : [])] as const) {
      if (![strategy, shots].includes(this.own(column))) at[column] = this.own(column);
    }
    const seedsGames = !hasSettings && at.seed >= 0 && this.hasSeedForEachGame(at);
    if (seedsGames) at.seed = -1;
    const how = `a row for each game, with the strategy in ${this.title(strategy)} and the shots in ${this.title(shots)}`;
    // Its user may have meant those extra cells as row names.
    const { titles, sample } = this.header;
    const overrun =
      sample.length > 0 && sample.every((cells) => filled(cells).length > filled(titles).length);
    const plain = ours && !overrun && !weighted && !seedsGames && !this.header.rowNames;
    return {
      header: this.header,
      at,
      counts: [],
      note: plain ? undefined : this.note(how, Object.values(at)),
    };
  }

  private columnForEachStrategy(): ResultsColumns {
    const all = this.filledColumns();
    const columns = all.filter((at) => !this.numbersRows(at));
    const isCounts = (at: number): boolean =>
      this.holdsCounts(at) && (all.length === 1 || !FIGURE.test(this.titles[at]));
    if (columns.length === 0 || !columns.every(isCounts))
      throw this.cannotTell("which columns have the strategies and their shots");
    if (columns.length === 1) return this.oneStrategy(columns);
    const counts = columns.map((at) => ({ at, strategy: this.header.titles[at].trim() }));
    const twice = counts.find(
      ({ strategy }, at) => counts.findIndex((other) => other.strategy === strategy) < at,
    );
    if (twice) throw this.titledTwice(quote(twice.strategy));
    const how = `a column of shots for each strategy: ${this.listed(columns)}`;
    return this.ofCounts(counts, how);
  }

  private oneStrategy(columns: readonly number[]): ResultsColumns {
    const strategy = this.path === STDIN ? "stdin" : basename(this.path, extname(this.path));
    const place = this.header.titled ? `, in ${this.title(columns[0])}` : "";
    const counts = columns.map((at) => ({ at, strategy }));
    return this.ofCounts(counts, `the shots of one strategy, ${quote(strategy)}${place}`);
  }

  private ofCounts(counts: ResultsColumns["counts"], how: string): ResultsColumns {
    const used = counts.map(({ at }) => at);
    const game = this.filledColumns().find(
      (at) => !used.includes(at) && this.numbersRows(at) && this.holdsCounts(at),
    );
    const result = counts.length === 1 && !used.includes(this.own("result")) ? this.own("result") : -1;
    const at = { ...NONE, game: game ?? -1, result };
    return { header: this.header, at, counts, note: this.note(how, [...used, result]) };
  }

  /** Counts alone, down a column or along one line, or each after its row's number or its strategy's name. */
  private untitled(): ResultsColumns {
    const all = this.filledColumns();
    if (this.header.sample.length === 1 && all.every((at) => this.holdsCounts(at)))
      return this.oneStrategy(all);
    const columns = all.filter((at) => all.length === 1 || !this.countsUp(at));
    const [first, second] = columns;
    if (columns.length === 1 && (all.length === 1 || this.holdsCounts(first)))
      return this.oneStrategy(columns);
    if (columns.length === 2 && this.holdsNames(first) && this.holdsCounts(second))
      return this.rowForEachGame(first, second, false, false);
    throw new InputError(`${this.name} has no header: it needs columns titled strategy and shots`);
  }

  /** The column that the user names, or else has our title, or else is alone in having a usual one. */
  private find(column: "strategy" | "shots"): number {
    const given = this.options[`${column}Column`];
    if (given !== undefined) {
      const spelled = this.header.titles.map((title) => title.trim());
      const at = spelled.includes(given) ? spelled.indexOf(given) : this.titles.indexOf(titleOf(given));
      if (at >= 0 && spelled.lastIndexOf(spelled[at]) !== at) throw this.titledTwice(quote(given));
      if (at >= 0 && this.header.titled) return at;
    }
    // The options may be meant for another of the files, so one of ours is still read.
    if (given !== undefined && this.own("rules") < 0) {
      throw new InputError(
        `${this.name} has no column ${quote(given)}, which --${column}-column names: ${this.found()}`,
      );
    }
    if (this.own(column) >= 0) return this.own(column);
    const usual = this.filledColumns().filter((at) => OTHER_TITLES[column].test(this.titles[at]));
    // In a column for each strategy, one may be called bot or agent.
    const [at = -1, other] = usual.filter(
      (at) => column === "shots" || !this.holdsCounts(at) || this.find("shots") >= 0,
    );
    if (other === undefined) return at;
    throw this.cannotTell(`whether ${this.title(at)} or ${this.title(other)} has the ${column}`);
  }

  /** The first of our titles for a column wins over the others. */
  private own(column: Column): number {
    const title = TITLES[column].find((one) => this.titles.includes(one));
    const at = title === undefined ? -1 : this.titles.indexOf(title);
    if (at >= 0 && this.titles.lastIndexOf(this.titles[at]) !== at) throw this.titledTwice(column);
    return at;
  }

  private values(at: number): string[] {
    return this.header.sample.map((cells) => cells[at] ?? "").filter((cell) => !isMissing(cell));
  }

  /** Without the margins, and the remarks. */
  private filledColumns(): number[] {
    return [...this.titles.keys()].filter(
      (at) => !REMARK.test(this.titles[at]) && (this.titles[at] !== "" || this.values(at).length > 0),
    );
  }

  /** Half will do, so that a bad cell is refused with its line. */
  private holdsCounts(at: number): boolean {
    return 2 * this.values(at).filter(isNumber).length >= Math.max(1, this.values(at).length);
  }

  private holdsNames(at: number): boolean {
    const names = this.values(at).filter((cell) => /^\s*(?!(true|false|yes|no)\s*$)\p{L}/iu.test(cell));
    return 2 * names.length > this.values(at).length;
  }

  private numbersRows(at: number): boolean {
    return ROW_NUMBER.test(this.titles[at]) || this.countsUp(at);
  }

  private countsUp(at: number): boolean {
    const numbers = this.values(at).filter(isNumber).map(wholeNumber);
    return (
      numbers.length > 1 && numbers[0] <= 1 && numbers.every((number, row) => number === numbers[0] + row)
    );
  }

  /** Our seed belongs to a whole run. */
  private hasSeedForEachGame({ strategy, seed }: ResultsColumns["at"]): boolean {
    const { sample } = this.header;
    const count = (key: (cells: readonly string[]) => string): number => new Set(sample.map(key)).size;
    const seeds = count((cells) => `${cells[strategy]}\n${cells[seed]}`);
    return seeds === sample.length && seeds > count((cells) => cells[strategy]);
  }

  private title(at: number): string {
    return this.header.titles[at].trim() === "" ? `column ${at + 1}` : quote(this.header.titles[at].trim());
  }

  private listed(columns: readonly number[]): string {
    const more = columns.length > 20 ? ` and ${columns.length - 20} more` : "";
    return (
      columns
        .slice(0, 20)
        .map((at) => this.title(at))
        .join(", ") + more
    );
  }

  private note(how: string, used: readonly number[]): string {
    const unused = this.filledColumns().filter((at) => !used.includes(at) && !this.numbersRows(at));
    return [
      `${this.name} was read as ${how}.`,
      ...(this.header.rowNames
        ? ["The first cell of each row, which has no title, was taken for a row name."]
        : []),
      ...(unused.length > 0 ? [`Not used: ${this.listed(unused)}.`] : []),
    ].join(" ");
  }

  private found(): string {
    const titles = [...filled(this.header.titles).keys()];
    return this.header.titled ? `its titles are ${this.listed(titles)}` : "it has no titles";
  }

  private cannotTell(
    what: string,
    fix = "name the right ones with --strategy-column and --shots-column",
  ): InputError {
    return new InputError(`${this.name}: cannot tell ${what}; ${this.found()}: ${fix}`);
  }

  private titledTwice(title: string): InputError {
    return new InputError(
      `${this.name} line ${this.header.linesAbove}: two columns are titled ${title}: remove or rename one`,
    );
  }
}
