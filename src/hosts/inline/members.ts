import { types } from "node:util";
import { show } from "../user-error.js";

/** Refuses what a user's function returned, unless it has the `required` functions and none is async. */
export function checkMembers<Built>(
  built: unknown,
  required: readonly (keyof Built & string)[],
  optional: readonly (keyof Built & string)[],
): Built {
  if (built instanceof Promise) {
    built.catch(() => {}); // Unheard, its rejection would end the process.
    throw new Error("it returned a promise: remove async, and await what it needs at the top of its module");
  }
  const members = built as Built;
  if (required.some((name) => typeof members?.[name] !== "function")) {
    const wanted = `function${required.length > 1 ? "s" : ""} ${required.map((name) => `${name}()`).join(" and ")}`;
    throw new Error(`it returned ${show(built)}: return an object with the ${wanted}`);
  }
  // Nothing waits for them, so what follows an await would run after the games were over.
  const late = [...required, ...optional].find((name) => types.isAsyncFunction(members[name]));
  if (late)
    throw new Error(`its ${late}() is async, and a game never waits: remove async, or write a bot for exec:`);
  return members;
}
