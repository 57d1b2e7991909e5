import fc from "fast-check";
import { expect, test } from "vitest";
import { BrokenRow, MAX_ROW_LENGTH, RowStream } from "#dist/formats/csv/rows.js";

function rowsOf(pieces) {
  const rows = [];
  const stream = new RowStream(";", (cells, lineBreaks) => rows.push({ cells, lineBreaks }));
  for (const piece of pieces) stream.write(piece);
  stream.end();
  return rows;
}

/** Each spelling of a cell, and what it holds. */
const CELLS = [
  ...["", "57", "parity", " é ", "a,b", '5" gun', '"big" bot'].map((text) => [text, text]),
  ['"x;\n""y"', 'x;\n"y'],
  ['"57"', "57"],
  ['""', ""],
];

test("rows and their line breaks are the same wherever the pieces end", () => {
  const row = fc.array(fc.constantFrom(...CELLS), { minLength: 1, maxLength: 3 });
  const property = fc.property(
    fc.array(row),
    fc.integer({ min: 1, max: 30 }),
    fc.boolean(),
    (rows, size, ended) => {
      const lines = [...rows.map((cells) => cells.map(([spelled]) => spelled).join(";")), "end"];
      const pieces = (lines.join("\n") + (ended ? "\n" : "")).match(RegExp(`.{1,${size}}`, "gs"));
      const expected = [...rows.map((cells) => cells.map(([, value]) => value)), ["end"]];
      expect(rowsOf(pieces)).toEqual(
        expected.map((cells, at) => ({ cells, lineBreaks: lines[at].split("\n").length - 1 })),
      );
    },
  );
  fc.assert(property, { numRuns: 500 });
});

test("a row may be as long as the limit, and no longer", () => {
  const longest = "x".repeat(MAX_ROW_LENGTH);
  expect(rowsOf([longest, "\n"])).toEqual([{ cells: [longest], lineBreaks: 0 }]);
  for (const pieces of [[longest, "x"], [`${longest}x\n`], ['"', longest, "xxxxxxxx"]])
    expect(() => rowsOf(pieces)).toThrow(BrokenRow);
});
