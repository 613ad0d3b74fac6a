import { api, call, messageOf } from '../api/client';
import type { Impossibility } from '../api/schema';

/** The server's answer about whichever position `fen` gives now. One about an earlier position is never given. */
export class Asked<T> {
  #latest = $state.raw<{ fen: string; value?: T; error?: string }>();
  readonly #fen: string | undefined;

  readonly #current = $derived.by(() => (this.#latest?.fen === this.#fen ? this.#latest : undefined));
  readonly value: T | undefined = $derived(this.#current?.value);
  readonly error: string | undefined = $derived(this.#current?.error);

  constructor(fen: () => string | undefined, ask: (fen: string) => Promise<T>) {
    this.#fen = $derived(fen());
    $effect(() => {
      const fen = this.#fen;
      if (fen === undefined) return;
      void ask(fen)
        .then(
          (value) => ({ value }),
          (error: unknown) => ({ error: messageOf(error) }),
        )
        .then((answer) => fen === this.#fen && (this.#latest = { fen, ...answer }));
    });
  }
}

/** Null where no proof was found. */
export const impossibilityOf = async (fen: string): Promise<Impossibility | null> =>
  (await call(api.POST('/api/retro/proof', { body: { fen } }))).impossible ?? null;
