import { api, call } from '../../api/client';
import type { Drill, PuzzleChoice, PuzzleRating } from '../../api/schema';
import { router } from '../../ui/router.svelte';
import { reporting } from '../../ui/toasts.svelte';

async function open(started: Promise<Drill>): Promise<void> {
  const drill = await reporting(() => started);
  if (drill) router.go(`/train/drills/${drill.id}`);
}

export const startRound = (choice: PuzzleChoice): Promise<void> =>
  open(call(api.POST('/api/puzzles/drills', { body: choice })));

export const startDailyPuzzle = (): Promise<void> => open(call(api.POST('/api/puzzles/daily')));

/** With a question mark while it rests on few puzzles, as on Lichess. */
export const ratingText = ({ value, is_provisional }: PuzzleRating): string =>
  `${value}${is_provisional ? '?' : ''}`;
