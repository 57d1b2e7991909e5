import fc from "fast-check";
import { expect, test } from "vitest";
import { Fragments, GameNumber, putInteger, RowBuffer } from "#dist/formats/csv/row-buffer.js";

const nearPowerOfTen = fc
  .tuple(fc.nat(9), fc.integer({ min: -1, max: 1 }))
  .map(([power, offset]) => 10 ** power + offset);
const integers = fc.oneof(nearPowerOfTen, fc.nat(2 ** 31 - 1), fc.nat(3000));

test("rows written by words hold the bytes that a template string gives", () => {
  const rows = fc.array(fc.tuple(integers, fc.string({ unit: "binary", maxLength: 30 }), integers));
  const holds = (list) => {
    const buffer = new RowBuffer();
    const view = buffer.begin(list.length, 2, 120);
    const game = new GameNumber();
    let end = 0;
    const texts = new Fragments(["", ...list.map(([, text]) => text)]);
    for (const [at, [number, , value]] of list.entries()) {
      game.set(number);
      end = putInteger(view, texts.put(view, game.put(view, end), at + 1), value);
    }
    expect(Buffer.from(buffer.bytes(end))).toEqual(Buffer.from(list.flat().join("")));
  };
  fc.assert(fc.property(rows, holds), { seed: 1, numRuns: 300 });
});
