import { halfWidth, interval, RISK } from "../../analysis/moments.js";
import { criticalT } from "../../analysis/student.js";

/** A mean, and its 95% interval: `null` for a single board. */
export interface MeanWithInterval {
  mean: number;
  low: number | null;
  high: number | null;
}

/** The mean of many numbers. Attempts reach millions on a crowded board, too many for a `Histogram`. */
export class RunningMean {
  /** The sums of the values to the powers 0 to 4. */
  private readonly sums = new Float64Array(5);

  add(value: number): void {
    const { sums } = this;
    const square = value * value;
    sums[0]++;
    sums[1] += value;
    sums[2] += square;
    sums[3] += square * value;
    sums[4] += square * square;
  }

  estimate(): MeanWithInterval {
    const [count, firsts, seconds, thirds, fourths] = this.sums;
    const mean = firsts / count;
    const moments = {
      count,
      mean,
      squares: Math.max(0, seconds - mean * firsts),
      fourths: fourths - 4 * mean * thirds + 6 * mean ** 2 * seconds - 3 * mean ** 3 * firsts,
    };
    return { mean, ...interval(mean, halfWidth(moments)) };
  }
}

/** Chances from counts of successes, with Wilson's intervals, which hold near 0 and 1 too. */
export function chancesOf(
  successes: readonly number[],
  trials: number,
  risk: number = RISK,
): Record<keyof MeanWithInterval, number[]> {
  const square = criticalT(risk, Number.POSITIVE_INFINITY) ** 2;
  const lowOf = (count: number): number => {
    const spread = Math.sqrt(square * ((count * (trials - count)) / trials + square / 4));
    return count === 0 ? 0 : (count + square / 2 - spread) / (trials + square);
  };
  return {
    mean: successes.map((count) => count / trials),
    low: successes.map(lowOf),
    high: successes.map((count) => 1 - lowOf(trials - count)),
  };
}
