import { untrack } from 'svelte';
import { activity } from './activity.svelte';
import { messageOf } from './client';

/** Something from the server, fetched again when what `fetch` reads has changed, or anything stored has. */
export class Live<T> {
  value = $state.raw<T>();
  error = $state<string>();
  readonly #fetch: () => Promise<T>;
  #latest = 0;
  #isFetching = false;
  #isStale = false;

  constructor(fetch: () => Promise<T>) {
    this.#fetch = fetch;
    $effect(() => void this.reload());
    let seen = activity.revision;
    $effect(() => {
      if (seen === activity.revision) return;
      seen = activity.revision;
      // A job changes things faster than a slow answer arrives, so those fetches queue instead of piling up.
      if (this.#isFetching) this.#isStale = true;
      else untrack(() => void this.reload());
    });
  }

  async reload(): Promise<void> {
    const ticket = ++this.#latest;
    [this.#isFetching, this.#isStale] = [true, false];
    const result = await this.#fetch().then(
      (value) => ({ value, error: undefined }),
      (error: unknown) => ({ value: this.value, error: messageOf(error) }),
    );
    if (ticket !== this.#latest) return;
    [this.value, this.error, this.#isFetching] = [result.value, result.error, false];
    if (this.#isStale) await this.reload();
  }
}
