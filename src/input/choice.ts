import { distance } from "fastest-levenshtein";
import { InputError, quote } from "./errors.js";

/** Reads one of a few known words, whatever its case. `what` names it in the message. */
export function parseChoice<Word extends string>(what: string, text: string, words: readonly Word[]): Word {
  const typed = String(text).trim().toLowerCase();
  const found = words.find((word) => word === typed);
  if (found !== undefined) return found;
  const near = nearest(typed, words);
  const hint = near === undefined ? "use" : `did you mean ${near}? Use`;
  throw new InputError(`unknown ${what} ${quote(text)}: ${hint} one of ${words.join(", ")}`);
}

/** The word that `typed` is most likely a slip for, if any is close. */
export function nearest(typed: string, words: readonly string[]): string | undefined {
  if (typed.length > 40) return undefined;
  const [best] = words
    .map((word) => ({
      word,
      edits: typed.length > 2 && word.startsWith(typed) ? 0 : distance(typed, word),
    }))
    .filter(({ word, edits }) => edits <= Math.max(2, word.length / 3))
    .sort((a, b) => a.edits - b.edits);
  return best?.word;
}
