/** What is wrong on a line, and the fix. The reader adds the file and the board. */
export class BoardProblem extends Error {
  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}
