import type { Moments } from "./moments.js";

/** Gives the moments of a stream of values. Powers are taken around the first value, so that little cancels out. */
export class PowerSums {
  count = 0;
  private origin: number | undefined;
  private readonly sums = new Float64Array(4);

  add(value: number, times = 1): void {
    this.origin ??= value;
    this.count += times;
    const { sums } = this;
    const offset = value - this.origin;
    const square = offset * offset;
    sums[0] += times * offset;
    sums[1] += times * square;
    sums[2] += times * square * offset;
    sums[3] += times * square * square;
  }

  /** `cubes` is the sum of the deviations from the mean, cubed. */
  moments(): Moments & { cubes: number } {
    const { count } = this;
    const [first, second, third, fourth] = this.sums;
    const shift = first / count;
    return {
      count,
      mean: ((this.origin ?? 0) * count + first) / count,
      squares: Math.max(0, second - first * shift),
      cubes: third - 3 * shift * second + 2 * count * shift ** 3,
      fourths: Math.max(0, fourth - 4 * shift * third + 6 * shift ** 2 * second - 3 * count * shift ** 4),
    };
  }
}
