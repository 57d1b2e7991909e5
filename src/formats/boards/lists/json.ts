import { type Field, isWhole, type ListedShip, notAShip, type Role, roleOf, shipOf } from "./ship.js";

const MAX_DEPTH = 8;

type Member = readonly [key: string, value: unknown];

export function isJson(text: string): boolean {
  return /^(\s|(#|\/\/|```).*\n)*(\{\s*"|\[\s*[[{"])/.test(text.slice(0, 5000));
}

/** The innermost arrays or objects whose members are ships. */
export function boardsInJson(text: string): Member[][] {
  try {
    const bare = text.replace(/^[ \t]*(#|\/\/|```).*|,(?=\s*[\]}])/gm, "");
    // JSON Lines are read as one array.
    const values: unknown[] = JSON.parse(`[${bare.replace(/(?<=[\]}])\s*\n(?=[[{])/g, ",")}]`);
    return boardsWithin(values.length === 1 ? values[0] : values, 0);
  } catch {
    return []; // The reader of arrays says what is wrong with it.
  }
}

export function shipsInJson(members: readonly Member[]): ListedShip[] {
  return members.map((member) => shipIn(member) ?? notAShip(1, member[0] || JSON.stringify(member[1])));
}

function boardsWithin(value: unknown, depth: number): Member[][] {
  const members = membersOf(value, depth) ?? [];
  const inner = members.flatMap(([, own]) => boardsWithin(own, depth + 1));
  const areAlike =
    members.every(([, own]) => membersOf(own, 0)) || members.every(([, own]) => typeof own === "string");
  if (inner.length > 0 || !areAlike || (members.length < 2 && depth > 0)) return inner;
  // A direction that cannot be read still shows a list, and is then refused by name.
  const hasDirection = ([, own]: Member): boolean =>
    fieldsIn(own, undefined, 0).some(([, role]) => role === "direction");
  return members.some((member) => isWhole(shipIn(member)) || hasDirection(member)) ? [members] : [];
}

function shipIn([name, value]: Member): ListedShip | undefined {
  return shipOf([[name, "name"], ...fieldsIn(value, undefined, 0)], 1);
}

function fieldsIn(value: unknown, role: Role | undefined, depth: number): Field[] {
  const inner = membersOf(value, depth)?.flatMap(([key, own]) =>
    fieldsIn(own, key ? roleOf(key) : role, depth + 1),
  );
  return inner ?? [[typeof value === "object" ? "" : String(value), role]];
}

function membersOf(value: unknown, depth: number): Member[] | undefined {
  if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return undefined;
  return Array.isArray(value) ? value.map((own) => ["", own]) : Object.entries(value);
}
