import fc from "fast-check";
import { expect, test } from "vitest";
import { Grid } from "#dist/naval/grid.js";
import { resolveRules, rulesName } from "#dist/naval/rules.js";
import { anyRules } from "../support/any-rules.js";

test("the canonical name is a preset's where one matches, and reads back", () => {
  expect(rulesName(resolveRules({ feedback: "ship" }))).toBe("classic");
  expect(rulesName(resolveRules({ size: "8x8", fleet: "4,3,3,2" }))).toBe("8x8/4-3-3-2/allowed/sunk");
  fc.assert(
    fc.property(anyRules, (rules) => void expect(resolveRules({ rules: rulesName(rules) })).toEqual(rules)),
  );
});

test.each([
  [{ size: "4x4", fleet: "5" }, "a ship of 5 cells cannot fit"],
  [{ size: "2x2", fleet: "2,2,1" }, "a fleet of 5 cells cannot fit"],
  [{ size: "3x3", fleet: "3,3,1", touching: "none" }, "may not touch cannot fit"],
  [{ size: "101x1" }, "from 1 to 100"],
  [{ size: "100x100", fleet: Array(101).fill(1) }, "at most 100"],
  [{ fleet: "5,-4" }, "lengths of 1 or more"],
  [{ rules: "clasic" }, "did you mean classic?"],
  [{ rules: "constructor" }, "unknown --rules"],
])("%j is refused", (options, message) => {
  expect(() => resolveRules(options)).toThrow(message);
});

test("every cell's position reads back, past column Z too", () => {
  const grid = new Grid(100, 100);
  expect([0, 25, 26, 27, 9999].map((cell) => grid.position(cell))).toEqual([
    "A1",
    "Z1",
    "AA1",
    "AB1",
    "CV100",
  ]);
  expect(grid.cells.map((cell) => grid.parse(grid.position(cell)))).toEqual(grid.cells);
  expect(grid.cells.map((cell) => grid.parse(` ${grid.position(cell).toLowerCase()}\r`))).toEqual(grid.cells);
});

test("neighbours run north, east, south, west, and stop at the edges", () => {
  const grid = new Grid(4, 3);
  expect([grid.neighbours(5), grid.neighbours(3), grid.neighbours(8)]).toEqual([
    [1, 6, 9, 4],
    [7, 2],
    [4, 9],
  ]);
  expect([1, 3, 4, 5].map((length) => grid.places(length).length)).toEqual([12, 10, 3, 0]);
});

test.each([[5], [{}], [{ width: 3, height: 3, fleet: "2" }]])("rules of %j are refused by name", (rules) => {
  expect(() => resolveRules({ rules })).toThrow("rules must be text");
});
