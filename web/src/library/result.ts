import { settings } from '../api/settings.svelte';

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
