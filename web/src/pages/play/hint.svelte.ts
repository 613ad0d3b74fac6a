import type { DrawShape } from '@lichess-org/chessground/draw';
import { Feed } from '../../api/feed.svelte';
import type { Place } from '../../api/schema';
import { shapeOf } from '../../board/shapes';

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
    return uci ? [shapeOf(uci, 'green', { pieceOnly: this.step === 1 })] : [];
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
