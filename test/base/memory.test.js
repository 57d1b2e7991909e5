import { expect, test } from "vitest";
import { ColumnMemory, newColumn, withColumnsIn } from "#dist/base/memory.js";

const threeColumns = (length) => [Uint8Array, Int32Array, Uint16Array].map((type) => newColumn(type, length));

test("columns in borrowed memory start as zeros and do not overlap, even once it is full", () => {
  const memory = new SharedArrayBuffer(6000);
  new Uint8Array(memory).fill(255);
  const columns = withColumnsIn(memory, () => threeColumns(1001));
  expect(columns.map(({ buffer }) => buffer === memory)).toEqual([true, true, false]);
  expect(columns.flatMap((column) => [...new Set(column)])).toEqual([0, 0, 0]);
  for (const [at, column] of columns.entries()) column.fill(at + 1);
  expect(columns.flatMap((column) => [...new Set(column)])).toEqual([1, 2, 3]);
});

test("no column goes in the memory after its work has failed", () => {
  const memory = new SharedArrayBuffer(100_000);
  expect(() => withColumnsIn(memory, () => JSON.parse("{"))).toThrow(SyntaxError);
  expect(threeColumns(2000).some(({ buffer }) => buffer === memory)).toBe(false);
});

test("memory is lent again only once it is released, and then to one chunk", () => {
  const store = new ColumnMemory();
  const first = store.loan();
  const memory = first.borrow(5000);
  expect(memory.byteLength).toBeGreaterThanOrEqual(5000);
  expect(store.loan().borrow(5000)).not.toBe(memory);
  first.release();
  first.release();
  expect(store.loan().borrow(5000)).toBe(memory);
  expect(store.loan().borrow(5000)).not.toBe(memory);
});
