import type { Color } from 'chessops/types';

/** The choice of an opponent, for a game from this position in which the user has `colour`. */
export const playAddress = (fen: string, colour: Color): string =>
  `/play?${new URLSearchParams({ fen, colour })}`;

export const gameAddress = (id: number): string => `/play/games/${id}`;

export const reviewAddress = (game: number): string => `/games/${game}/review`;
