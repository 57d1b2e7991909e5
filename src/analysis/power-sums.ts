import type { Moments } from "./moments.js";

/** Gives the moments of a stream of values. Powers are taken around the first value, so that little cancels out. */
export class PowerSums {
  count = 0;
  private origin = 0;
  private readonly sums = new Float64Array(4);

  add(value: number): void {
    if (this.count++ === 0) this.origin = value;
    const offset = value - this.origin;
    const square = offset * offset;
    this.addPowers(offset, square, square * offset, square * square);
  }

  /** Adds `a[i] - b[i]` for each `i`. The sums stay in registers, which makes it several times as fast as `add`. */
  addDifferences(a: Uint16Array, b: Uint16Array): void {
    if (this.count === 0 && a.length > 0) this.origin = a[0] - b[0];
    const { origin } = this;
    let first = 0;
    let second = 0;
    let third = 0;
    let fourth = 0;
    for (let at = 0; at < a.length; at++) {
      const offset = a[at] - b[at] - origin;
      const square = offset * offset;
      first += offset;
      second += square;
      third += square * offset;
      fourth += square * square;
    }
    this.addPowers(first, second, third, fourth);
    this.count += a.length;
  }

  /** `cubes` is the sum of the deviations from the mean, cubed. */
  moments(): Moments & { cubes: number } {
    const { count } = this;
    const [first, second, third, fourth] = this.sums;
    const shift = first / count;
    return {
      count,
      mean: (this.origin * count + first) / count,
      squares: Math.max(0, second - first * shift),
      cubes: third - 3 * shift * second + 2 * count * shift ** 3,
      fourths: Math.max(0, fourth - 4 * shift * third + 6 * shift ** 2 * second - 3 * count * shift ** 4),
    };
  }

  private addPowers(first: number, second: number, third: number, fourth: number): void {
    const { sums } = this;
    sums[0] += first;
    sums[1] += second;
    sums[2] += third;
    sums[3] += fourth;
  }
}
