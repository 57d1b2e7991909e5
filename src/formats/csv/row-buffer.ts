// Rows are written a word at a time. Each `put` returns where its text ends, and the next overwrites the excess.

import { registers } from "../../base/memory.js";

export const MAX_DIGITS = 10;
const WORD_BYTES = 8;
/** The most that a `put` writes past its text. */
export const EXCESS = 2 * WORD_BYTES;

/** Each number below 1,000, as a little-endian word of three digits. */
const PADDED = new Int32Array(1000).map(
  (_, value) =>
    0x303030 | Math.floor(value / 100) | ((Math.floor(value / 10) % 10) << 8) | ((value % 10) << 16),
);
/** The same without leading zeros, and with the count of digits in the last byte. */
const DIGITS = PADDED.map((word, value) => {
  const count = value < 10 ? 1 : value < 100 ? 2 : 3;
  return (word >> (8 * (3 - count))) | (count << 24);
});

/** Texts that many rows repeat, encoded once. */
export class Fragments {
  readonly bytes: readonly Uint8Array[];
  readonly longest: number;
  /** The bytes, padded, as doubles. No UTF-8 reads as a NaN, whose bits a copy may change. */
  private readonly words: Float64Array;
  private readonly wordsEach: number;
  private readonly lengths: Int32Array;

  constructor(texts: readonly string[]) {
    this.bytes = texts.map((text) => Buffer.from(text));
    this.lengths = registers(texts.length);
    this.lengths.set(this.bytes.map(({ length }) => length));
    this.longest = Math.max(...this.lengths);
    this.wordsEach = Math.ceil((this.longest + EXCESS) / WORD_BYTES);
    const padded = Buffer.concat(
      this.bytes.map((bytes) => Buffer.concat([bytes], WORD_BYTES * this.wordsEach)),
    );
    this.words = new Float64Array(new ArrayBuffer(padded.length));
    for (let word = 0; word < this.words.length; word++)
      this.words[word] = padded.readDoubleLE(WORD_BYTES * word);
  }

  put(view: DataView, at: number, index = 0): number {
    const { words } = this;
    const length = this.lengths[index];
    const first = Math.imul(index, this.wordsEach);
    view.setFloat64(at, words[first], true);
    view.setFloat64((at + 8) | 0, words[(first + 1) | 0], true);
    for (let done = 16; done < length; done = (done + 8) | 0)
      view.setFloat64((at + done) | 0, words[(first + (done >> 3)) | 0], true);
    return (at + length) | 0;
  }
}

export function putByte(view: DataView, at: number, byte: number): number {
  view.setUint8(at, byte);
  return (at + 1) | 0;
}

/** Puts a whole number from 0 to 2³¹ − 1. */
export function putInteger(view: DataView, at: number, value: number): number {
  if (value >= 1000) return putLargeInteger(view, at, value) | 0;
  const word = DIGITS[value];
  view.setInt32(at, word, true);
  return (at + (word >> 24)) | 0;
}

function putLargeInteger(view: DataView, at: number, value: number): number {
  const thousands = (value / 1000) | 0;
  const last = putInteger(view, at, thousands);
  view.setInt32(last, PADDED[value - 1000 * thousands], true);
  return (last + 3) | 0;
}

/** A game's number, spelled once for all its rows. Its thousands are spelled only when they change. */
export class GameNumber {
  private thousands = 0;
  private readonly spelled = new DataView(new ArrayBuffer(2 * WORD_BYTES));
  /** The digits of the thousands, as a double like a fragment's words, then the rest as an integer. */
  private head = 0;
  private headLength = 0;
  private tail = 0;
  private length = 0;

  set(game: number): void {
    const thousands = (game / 1000) | 0;
    if (thousands !== this.thousands) this.setThousands(thousands);
    this.tail = thousands > 0 ? PADDED[game - 1000 * thousands] : DIGITS[game];
    this.length = thousands > 0 ? this.headLength + 3 : this.tail >> 24;
  }

  put(view: DataView, at: number): number {
    view.setFloat64(at, this.head, true);
    view.setInt32(at + this.headLength, this.tail, true);
    return (at + this.length) | 0;
  }

  private setThousands(thousands: number): void {
    this.thousands = thousands;
    this.headLength = thousands > 0 ? putInteger(this.spelled, 0, thousands) : 0;
    this.head = this.spelled.getFloat64(0, true);
  }
}

/** The bytes that rows are built in, reused from chunk to chunk. */
export class RowBuffer {
  private view = new DataView(new ArrayBuffer(0));

  /** Room for so many rows of so many integers and bytes of fragments, and for the last word's excess. */
  begin(rows: number, integers: number, fragmentBytes: number): DataView {
    const needed = rows * (integers * MAX_DIGITS + fragmentBytes) + EXCESS;
    if (needed > this.view.byteLength) this.view = new DataView(new ArrayBuffer(needed));
    return this.view;
  }

  /** What was put before `end`. It is valid until the next `begin`. */
  bytes(end: number): Uint8Array {
    return new Uint8Array(this.view.buffer, 0, end);
  }
}
