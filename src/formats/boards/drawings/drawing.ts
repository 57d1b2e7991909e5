/** A row of a board as a file spells it, and the line that it is on. */
export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
  /** Whether what could be more cells was left out, as it lies past the last column label. */
  readonly passesLabels?: boolean;
}

/** A board as a file spells it, without its labels. It has at least one row. */
export type Drawing = readonly Row[];

export function hasCell(drawing: Drawing, text: string): boolean {
  return drawing.some(({ cells }) => cells.includes(text));
}
