import type { Color } from 'chessops/types';

/** What the analysis board opens with: a saved analysis, a game of the library, or a position. */
export interface Opening {
  id?: number;
  game?: number;
  fen?: string;
  /** From the start, in UCI. Where they leave the game, they become a variation. */
  moves?: string[];
  /** How many of those moves, or else of the game's, are on the board. */
  ply?: number;
  side?: Color;
}

export function analysisAddress({ moves, ...rest }: Opening): string {
  const given = Object.entries({ ...rest, moves: moves?.join('-') || undefined }).filter(
    ([, value]) => value !== undefined,
  );
  return `/analyse?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}
