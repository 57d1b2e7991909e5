// A bitboard is a set of cells in 16 bytes: bit `cell` is set for each cell in it.

/** The last bit is no cell. It stands for "off the board" and "under the stack". */
export const NO_CELL: u32 = 127;
export const MAX_CELLS: u32 = 127;

const HALVES = memory.data<u8>([0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1], 16);
const BITS = memory.data<u8>([1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128], 16);

export function addCell(bitboard: usize, cell: u32): void {
  const at = bitboard + (cell >> 3);
  store<u8>(at, <u32>load<u8>(at) | (1 << (cell & 7)));
}

/** Whether a cell is in the bitboard that has these two halves. A shift counts modulo 64. */
export function hasCell(low: u64, high: u64, cell: u32): bool {
  return (<u32>(select<u64>(low, high, cell < 64) >> cell) & 1) !== 0;
}

export function sizeOf(bitboard: usize): u32 {
  return <u32>(popcnt(load<u64>(bitboard)) + popcnt(load<u64>(bitboard, 8)));
}

/** For the 16 cells from `first`, a multiple of 16: a byte of -1 if it is in the bitboard, else 0. */
export function bytesOf(bitboard: usize, first: u32): v128 {
  const pair = v128.load16_splat(bitboard + (first >> 3));
  const bits = v128.load(BITS);
  return i8x16.eq(v128.and(i8x16.swizzle(pair, v128.load(HALVES)), bits), bits);
}
