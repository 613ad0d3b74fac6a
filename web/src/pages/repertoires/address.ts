import { INITIAL_FEN } from 'chessops/fen';

export const LIST = '/openings/repertoires';

export const repertoireAddress = (id: number): string => `${LIST}/${id}`;

/** The repertoire's board, at the end of a line. */
export function boardAddress(id: number, line?: { start: string; moves: string[] }): string {
  const query = new URLSearchParams();
  if (line && line.start !== INITIAL_FEN) query.set('fen', line.start);
  if (line?.moves.length) query.set('moves', line.moves.join('-'));
  return `${repertoireAddress(id)}/board${query.size > 0 ? `?${query}` : ''}`;
}
