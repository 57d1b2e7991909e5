import { titleOf } from "../../csv-header.js";
import { type Field, isWhole, type ListedShip, notAShip, shipOf } from "./ship.js";

const MAX_JSON_DEPTH = 8;

export function isJson(text: string): boolean {
  return /^(\s|(#|\/\/|```).*\n)*(\{\s*"|\[\s*[[{"])/.test(text.slice(0, 5000));
}

type Member = readonly [key: string, value: unknown];

/** The innermost arrays or objects whose members are ships. */
export function boardsInJson(text: string): Member[][] {
  const within = (value: unknown, depth: number): Member[][] => {
    if (!isContainer(value) || depth > MAX_JSON_DEPTH) return [];
    const members = Object.entries(value).map(([key, own]): Member => [Array.isArray(value) ? "" : key, own]);
    const inner = members.flatMap(([, own]) => within(own, depth + 1));
    const areAlike =
      members.every(([, own]) => isContainer(own)) || members.every(([, own]) => typeof own === "string");
    if (inner.length > 0 || !areAlike || (members.length < 2 && depth > 0)) return inner;
    return members.map(shipInJson).some((ship) => ship && isWhole(ship)) ? [members] : [];
  };
  try {
    return within(JSON.parse(text.replace(/^[ \t]*(#|\/\/|```).*|,(?=\s*[\]}])/gm, "")), 0);
  } catch {
    return []; // The reader of arrays says what is wrong with it.
  }
}

export function shipsInJson(members: readonly Member[]): ListedShip[] {
  return members.map((member) => {
    const ship = shipInJson(member);
    if (ship) return ship;
    throw notAShip(1, member[0] || JSON.stringify(member[1]));
  });
}

function shipInJson([name, value]: Member): ListedShip | undefined {
  const fieldsIn = (own: unknown, title: string | undefined, depth: number): Field[] => {
    if (!isContainer(own) || depth > MAX_JSON_DEPTH)
      return [{ text: isContainer(own) ? "" : String(own), title }];
    return Object.entries(own).flatMap(([key, inner]) =>
      fieldsIn(inner, Array.isArray(own) ? title : titleOf(key), depth + 1),
    );
  };
  return shipOf([{ text: name, title: "name" }, ...fieldsIn(value, undefined, 0)], 1);
}

function isContainer(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}
