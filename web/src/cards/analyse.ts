import type { Occurrence } from '../api/schema';
import type { Reel } from '../board/reel.svelte';
import { analysisAddress } from '../shell/addresses';

/** The analysis board with what is on a reel, within its game if it has one. `line` goes on from the board. */
export function analysisOf(reel: Reel, occurrence?: Occurrence | null, line?: string[], shown = 0): string {
  const { start, moves = [], orientation: side } = reel.scene ?? {};
  return analysisAddress({
    ...(occurrence ? { game: occurrence.game.id } : { fen: start }),
    moves: line ? [...moves.slice(0, reel.cursor), ...line] : moves,
    ply: reel.cursor + shown,
    side,
  });
}
