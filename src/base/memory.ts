/**
 * A few integers that a hot loop changes at every step. Given its own buffer, a typed array stays at an
 * address that V8 can compile in, and its numbers need no tagging, as those of an object's fields do.
 */
export function registers(count: number): Int32Array {
  return new Int32Array(new ArrayBuffer(4 * count));
}

interface ColumnType<Column> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, offset: number, length: number): Column;
}

/** Fewer are not worth sharing, and a match played game by game makes thousands of such columns. */
const MIN_SHARED_BYTES = 1000;
const WORD = Float64Array.BYTES_PER_ELEMENT;

let lent: SharedArrayBuffer | undefined;
let used = 0;

/** From now on, this thread's new columns go in this memory, while it has room. */
export function putColumnsIn(memory: SharedArrayBuffer | undefined): void {
  lent = memory;
  used = 0;
}

/** The same, for one piece of work that never waits. */
export function withColumnsIn<Value>(memory: SharedArrayBuffer | undefined, work: () => Value): Value {
  putColumnsIn(memory);
  try {
    return work();
  } finally {
    putColumnsIn(undefined);
  }
}

/** A column of zeros for a chunk. */
export function newColumn<Column>(type: ColumnType<Column>, length: number): Column {
  const words = Math.ceil((length * type.BYTES_PER_ELEMENT) / WORD);
  if (!lent || WORD * words < MIN_SHARED_BYTES || used + WORD * words > lent.byteLength)
    return new type(new ArrayBuffer(length * type.BYTES_PER_ELEMENT), 0, length);
  const { byteOffset, byteLength } = new Float64Array(lent, used, words).fill(0);
  used += byteLength;
  return new type(lent as never, byteOffset, length);
}

/** The memory that one chunk borrows. */
export interface MemoryLoan {
  borrow(bytes: number): SharedArrayBuffer | undefined;
  /** Other chunks may then write over its columns. */
  release(): void;
}

/**
 * Memory for chunks' columns, which any thread can fill and which serves again and again. A run makes so little other
 * garbage that columns of their own would pile up, by tens of megabytes, before they were collected.
 */
export class ColumnMemory {
  /** By size, which is a power of two. */
  private readonly spare = new Map<number, SharedArrayBuffer[]>();

  loan(): MemoryLoan {
    const borrowed: SharedArrayBuffer[] = [];
    return {
      borrow: (bytes) => {
        if (bytes < MIN_SHARED_BYTES) return undefined;
        const size = 2 ** (32 - Math.clz32(bytes));
        borrowed.push(this.spareOf(size).pop() ?? new SharedArrayBuffer(size));
        return borrowed.at(-1);
      },
      release: () => {
        for (const memory of borrowed.splice(0)) this.spareOf(memory.byteLength).push(memory);
      },
    };
  }

  private spareOf(size: number): SharedArrayBuffer[] {
    if (!this.spare.has(size)) this.spare.set(size, []);
    return this.spare.get(size) as SharedArrayBuffer[];
  }
}
