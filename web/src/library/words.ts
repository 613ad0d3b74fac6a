import type { Colour, GameSummary } from '../api/schema';
import { settings } from '../api/settings.svelte';
import { capitalised, dotted, gameDate } from '../ui/format';

interface Pairing {
  result: string;
  white?: string | null;
  black?: string | null;
}

/** From the user's side where they played, else as PGN has it. */
export function resultOf({ result, white, black }: Pairing): [label: string, tone: string] {
  if (result === '*') return ['Unfinished', 'neutral'];
  if (result === '1/2-1/2') return ['Draw', 'neutral'];
  if (settings.isMe(white) === settings.isMe(black)) return [result, 'neutral'];
  return settings.isMe(result === '1-0' ? white : black) ? ['Won', 'good'] : ['Lost', 'bad'];
}

export const opponentIn = ({ game, colour }: { game: Pairing; colour: Colour }): string =>
  (colour === 'white' ? game.black : game.white) ?? 'an unnamed player';

/** "20 Mar 2026 · Blitz · Italian Game". */
export const factsOf = ({ played_at, speed, opening }: GameSummary): string =>
  dotted([played_at && gameDate(played_at), speed && capitalised(speed), opening]);
