import type { Batch, Sweep, Work } from "./sweep.js";

const NO_MODULUS = Number.POSITIVE_INFINITY;

/**
 * Counts the paths through a sweep, which are the layouts with equal ships not told apart. No number
 * above the total ever reaches a result, so all is exact while the total is under 2⁵³.
 */
export class Paths {
  /** For each state, the ways to go on from it to the last. */
  private readonly onward: Float64Array;

  constructor(private readonly sweep: Sweep) {
    this.onward = new Float64Array(sweep.offsets[sweep.rules.width] + 1);
  }

  /** How many there are, modulo a number up to 2⁵². `beforeRow` is called on the way up the board. */
  *total(modulus: number = NO_MODULUS, beforeRow?: (row: number) => void): Work<number> {
    const { onward, sweep } = this;
    // A row's start may lead straight to the next row's start, so these must change all at once.
    const rowStarts = new Float64Array(sweep.offsets[1]);
    onward.fill(0).fill(1, -1);
    for (let row = sweep.rules.height - 1; row >= 0; row--) {
      beforeRow?.(row);
      this.backAlong(row, modulus);
      for (const batch of this.batchesAt(row, 0)) this.sumMoves(batch, row, modulus, rowStarts);
      onward.set(rowStarts);
      yield;
    }
    return onward[0];
  }

  /** The total, and how many layouts cover each cell. The lower half of the board mirrors the upper. */
  *coverage(): Work<{ total: number; covering: number[][] }> {
    const { rules, offsets, shapes } = this.sweep;
    const { width, height } = rules;
    const half = Math.ceil(height / 2);
    const startsBelow: Float64Array[] = [];
    const total = yield* this.total(NO_MODULUS, (row) => {
      if (row < half) startsBelow[row] = this.onward.slice(0, offsets[1]);
    });

    const covering = Array.from({ length: height }, () => Array<number>(width).fill(0));
    const arriving = new Float64Array(this.onward.length).fill(1, 0, 1);
    const leaving = new Float64Array(this.onward.length);
    for (let row = 0; row < half; row++) {
      this.onward.set(startsBelow[row]);
      this.backAlong(row, NO_MODULUS);
      for (let column = 0; column < width; column++) {
        leaving.set(arriving.subarray(offsets[column], offsets[column + 1]));
        arriving.fill(0, offsets[column], offsets[column + 1]);
        const uses = new Float64Array(shapes.length);
        for (const batch of this.batchesAt(row, column))
          this.followMoves(batch, row, leaving, arriving, uses);
        for (const [shape, { across, down }] of shapes.entries()) {
          for (const cells of covering.slice(row, row + down)) {
            for (let at = column; at < Math.min(width, column + across); at++) cells[at] += uses[shape];
          }
        }
      }
      yield;
    }
    // The sweep may have flipped a ship left to right, which keeps the sum of a cell and its image.
    const even = covering.map((cells) => cells.map((layouts, at) => (layouts + cells[width - 1 - at]) / 2));
    return { total, covering: even.map((_, row) => even[Math.min(row, height - 1 - row)]) };
  }

  /** Fills `onward` for a row, its start aside, from what it holds for the start of the next. */
  private backAlong(row: number, modulus: number): void {
    const { offsets, rules } = this.sweep;
    for (let column = rules.width - 1; column > 0; column--) {
      const sums = this.onward.subarray(offsets[column]);
      for (const batch of this.batchesAt(row, column)) this.sumMoves(batch, row, modulus, sums);
    }
  }

  private sumMoves(batch: Batch, row: number, modulus: number, sums: Float64Array): void {
    const { first, firstMoves, shapes, targets } = batch;
    const { onward } = this;
    const fitting = this.sweep.shapesFitting(row);
    for (let at = 0; at < firstMoves.length - 1; at++) {
      let ways = 0;
      for (
        let move = firstMoves[at], end = firstMoves[at + 1];
        move < end && shapes[move] < fitting;
        move++
      ) {
        ways += onward[targets[move]];
        if (ways >= modulus) ways -= modulus;
      }
      sums[first + at] = ways;
    }
  }

  /** Carries the ways of reaching a cell past it, and adds up the layouts that start each shape there. */
  private followMoves(
    { first, firstMoves, shapes, targets }: Batch,
    row: number,
    leaving: Float64Array,
    arriving: Float64Array,
    uses: Float64Array,
  ): void {
    const { onward } = this;
    const fitting = this.sweep.shapesFitting(row);
    for (let at = 0; at < firstMoves.length - 1; at++) {
      const ways = leaving[first + at];
      for (
        let move = firstMoves[at], end = firstMoves[at + 1];
        move < end && shapes[move] < fitting;
        move++
      ) {
        arriving[targets[move]] += ways;
        uses[shapes[move]] += ways * onward[targets[move]];
      }
    }
  }

  private batchesAt(row: number, column: number): Batch[] {
    return this.sweep.batches[column].filter((batch) => batch.row <= row);
  }
}
