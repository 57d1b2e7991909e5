/** A row of a board as a file spells it, and the line that it is on. */
export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

/** A board as a file spells it, without its labels. It has at least one row. */
export type Drawing = readonly Row[];
