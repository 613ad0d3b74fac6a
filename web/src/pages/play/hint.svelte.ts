import type { DrawShape } from '@lichess-org/chessground/draw';
import type { Key } from '@lichess-org/chessground/types';
import { Feed } from '../../api/feed.svelte';
import type { Place } from '../../api/schema';

/** The engine's move for whoever is to move: first its piece, then the move. */
export class Hint {
  readonly #place: () => Place | undefined;
  readonly feed: Feed<'engine'>;
  #asked = $state.raw({ place: '', times: 0 });
  readonly step: number = $derived.by(() =>
    this.#asked.place === JSON.stringify(this.#place()) ? this.#asked.times : 0,
  );

  readonly shapes: DrawShape[] = $derived.by(() => {
    const uci = this.feed.value?.lines[0]?.uci[0];
    const dest = this.step > 1 ? (uci?.slice(2, 4) as Key) : undefined;
    return uci ? [{ orig: uci.slice(0, 2) as Key, dest, brush: 'green' }] : [];
  });

  constructor(place: () => Place | undefined) {
    this.#place = place;
    this.feed = new Feed('engine', () => {
      const here = this.step > 0 ? place() : undefined;
      return here && { place: here, lines: 1, seconds: 1 };
    });
  }

  more(): void {
    this.#asked = { place: JSON.stringify(this.#place()), times: this.step + 1 };
  }
}
