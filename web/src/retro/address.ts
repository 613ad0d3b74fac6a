import type { Color } from 'chessops/types';

/** "How did we get here?" for a position. `moves` lead on from it, to where the question was first asked. */
export function pastAddress(fen: string, side?: Color, moves: string[] = []): string {
  const query = new URLSearchParams({ fen });
  if (moves.length > 0) query.set('moves', moves.join('-'));
  if (side) query.set('side', side);
  return `/analyse/past?${query}`;
}
