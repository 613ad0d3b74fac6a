import { api, call, pause, withId } from './client';
import type { Job } from './schema';

const BUSY_POLL_MS = 700;
const IDLE_POLL_MS = 2000;

export const isActive = (job: Job): boolean => job.state === 'running' || job.state === 'cancelling';

/**
 * What the server, and any command beside it, is doing. It is polled: an event stream for each tab
 * would use up the six connections that a browser allows.
 */
class Activity {
  /** Changes whenever anything stored has changed. */
  revision = $state(0);
  jobs = $state.raw<Job[]>([]);
  engineTrouble = $state<string>();
  isOffline = $state(false);
  #stored: number | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  watch(): void {
    const refresh = (): void => void this.#refresh();
    document.addEventListener('visibilitychange', refresh);
    api.use({
      onResponse: ({ request }) => {
        if (request.method !== 'GET') refresh();
      },
    });
    refresh();
  }

  async #refresh(): Promise<void> {
    const now = document.hidden ? undefined : await call(api.GET('/api/activity')).catch(() => null);
    if (now) {
      // A restarted server counts from the start again, and the day may have turned.
      if (this.#stored !== undefined && (now.revision !== this.#stored || this.isOffline)) this.revision += 1;
      this.#stored = now.revision;
      this.jobs = now.jobs;
      this.engineTrouble = now.engine_trouble ?? undefined;
    } else if (this.#stored !== undefined) {
      this.#stored = NaN;
    }
    if (now !== undefined) this.isOffline = !now;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => void this.#refresh(),
      this.jobs.some(isActive) ? BUSY_POLL_MS : IDLE_POLL_MS,
    );
  }
}

export const activity = new Activity();

/** Waits for a job to end, or to get `farEnough`, looking often at first, since most are short. */
export async function ended(job: Job, farEnough?: (job: Job) => boolean): Promise<Job> {
  for (let wait = 30; isActive(job) && !farEnough?.(job); wait = Math.min(wait * 1.1, 1000)) {
    await pause(wait);
    job = await call(api.GET('/api/jobs/{id}', withId(job.id)));
  }
  return job;
}
