/**
 * A few integers that a hot loop changes at every step. Given its own buffer, a typed array stays at an
 * address that V8 can compile in, and its numbers need no tagging, as those of an object's fields do.
 */
export function registers(count: number): Int32Array {
  return new Int32Array(new ArrayBuffer(4 * count));
}
