import { activity } from '../api/activity.svelte';
import { api, call, withId } from '../api/client';
import { count } from '../ui/format';
import { toasts } from '../ui/toasts.svelte';

/** A job that is done leaves the list of jobs, so this says what it found. */
export function announceMining(): void {
  let before: number[] = [];
  $effect(() => {
    const now = activity.jobs.filter(({ kind }) => kind === 'mine').map(({ id }) => id);
    for (const id of before) if (!now.includes(id)) announce(id).catch(() => undefined);
    before = now;
  });
}

async function announce(id: number): Promise<void> {
  const { state, report } = await call(api.GET('/api/jobs/{id}', withId(id)));
  if (state !== 'done' || report?.kind !== 'mine' || report.games === 0) return;
  toasts.show({ text: `Found ${count(report.mistakes, 'mistake')} in ${count(report.games, 'game')}.` });
}
