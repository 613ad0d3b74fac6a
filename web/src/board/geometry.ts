import type { Color } from 'chessops/types';

/** A square's column and row as they are seen, from 0 at the top left. */
export function seenAt(square: string, orientation: Color): [column: number, row: number] {
  const [file, rank] = [square.charCodeAt(0) - 97, Number(square[1]) - 1];
  return orientation === 'white' ? [file, 7 - rank] : [7 - file, rank];
}

/** Its place in a grid of eight by eight. */
export function gridArea(square: string, orientation: Color): string {
  const [column, row] = seenAt(square, orientation);
  return `${row + 1} / ${column + 1}`;
}
