import { api, call } from '../api/client';
import type { DrillRequest, Mining } from '../api/schema';
import { router } from '../ui/router.svelte';
import { reporting } from '../ui/toasts.svelte';

/** How many more new cards "keep going" brings, past the daily limit. */
export const EXTRA_CARDS = 10;

export async function startDrill(request: DrillRequest = {}): Promise<void> {
  const drill = await reporting(() => call(api.POST('/api/drills', { body: request })));
  if (drill) router.go(`/train/drills/${drill.id}`);
}

/** The drill begins with the first card that mining finds. */
export const drillWhileMining = ({ deck }: Mining): Promise<void> =>
  startDrill({ filter: { deck }, order: 'due' });
