import type { Range } from "../batch/range.js";
import type { NavalChunk, Scores } from "../hosts/scores.js";
import { RESULTS } from "../naval/result.js";

/** What a worker says of itself, once a beat. */
export interface Presence {
  readonly name: string;
  readonly beat: number;
  /** 0 until it is ready, and once it is turned away. */
  readonly slots: number;
  readonly refusal?: string;
}

/** A chunk, or the bad input that would stop any worker on it. */
export type Answer = NavalChunk | (Range & { readonly error: string });

const COLUMNS = { shots: Uint16Array, attempts: Int32Array, results: Uint8Array };

/** JSON, with each column's bytes in base64. */
export function encodeAnswer(answer: Answer): string {
  if ("error" in answer) return JSON.stringify(answer);
  const text = ({ buffer, byteOffset, byteLength }: ArrayBufferView): string =>
    Buffer.from(buffer, byteOffset, byteLength).toString("base64");
  const strategies = answer.strategies.map((scores) => ({
    ...scores,
    shots: text(scores.shots),
    attempts: text(scores.attempts),
    results: text(scores.results),
  }));
  return JSON.stringify({ ...answer, strategies });
}

/** `undefined` for anything that is not a whole answer for so many strategies. */
export function decodeAnswer(text: string, strategyCount: number): Answer | undefined {
  try {
    const answer = JSON.parse(text);
    if (typeof answer.error === "string") return answer;
    const strategies: Scores[] = answer.strategies.map((scores: Record<string, string>) => {
      const columns = Object.entries(COLUMNS).map(([name, Column]) => {
        const column = new Column(new Uint8Array(Buffer.from(scores[name], "base64")).buffer);
        if (column.length !== answer.count) throw new RangeError("a column is cut short");
        return [name, column];
      });
      return { ...scores, ...Object.fromEntries(columns) };
    });
    const known = strategies.every(({ results }) => results.every((result) => result < RESULTS.length));
    return known && strategies.length === strategyCount && answer.seconds >= 0
      ? { ...answer, strategies }
      : undefined;
  } catch {
    return undefined;
  }
}
