// Text in plots. No browser is there to measure it, so widths are estimated for Arial, and err on the wide side.
import { type Labels, shortLabels } from "../labels.js";
import { oneLine, wrap } from "../style.js";
import { widthOf } from "../width.js";

/** The first three have the same widths. */
export const FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif";
export const FONT_SIZE = 12;

/** In ems. The first that matches counts. */
const WIDTHS: [RegExp, number][] = [
  [/[ijlftI.,:;'|!/\\ [\]]/, 0.28],
  [/[r()-]/, 0.34],
  [/[mwMW@%…]/, 1],
  [/[A-Z&]/, 0.76],
  [/[ -~]/, 0.58],
];

/** In pixels, at `FONT_SIZE`. */
export function textWidth(text: string): number {
  const ems = (letter: string): number =>
    WIDTHS.find(([letters]) => letters.test(letter))?.[1] ?? 0.7 * widthOf(letter);
  return FONT_SIZE * Array.from(text).reduce((sum, letter) => sum + ems(letter), 0);
}

/** Labels of at most so many pixels. */
export function plotLabels(names: readonly string[], room: number): Labels {
  return shortLabels(names, room, textWidth);
}

/** Lines of at most so many pixels. A word that is too long is broken. */
export function wrapToWidth(text: string, room: number): string[] {
  return wrap(oneLine(text), room, textWidth).flatMap((line) => {
    const pieces = [""];
    for (const { segment } of new Intl.Segmenter().segment(line)) {
      if (textWidth(pieces[pieces.length - 1] + segment) > room) pieces.push("");
      pieces[pieces.length - 1] += segment;
    }
    return pieces;
  });
}
