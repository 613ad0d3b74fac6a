import { Feed } from '../../api/feed.svelte';
import type { ReviewedMove } from '../../api/schema';
import { type Frame, frameAfter } from '../../board/frame';
import type { Walk } from './walk.svelte';

export type Standing = 'asking' | 'judging' | 'right' | 'wrong' | 'shown';

/** Another go at the move that a walk is retrying. */
export class Attempt {
  readonly #walk: Walk;
  readonly verdict: Feed<'verdict'>;
  /** Both fall back with each new move to retry. */
  tried = $derived.by((): string | undefined => void this.#walk.retrying);
  isShown = $derived.by((): boolean => this.#walk.retrying === -1);

  readonly ply: number = $derived.by(() => this.#walk.retrying ?? 0);
  readonly move: ReviewedMove | undefined = $derived.by(() => this.#walk.review.moves[this.ply - 1]);
  readonly frame: Frame = $derived.by(() => {
    const before = this.#walk.frameAt(this.ply - 1);
    return this.tried ? frameAfter(before, this.tried) : before;
  });
  readonly standing: Standing = $derived.by(() => {
    if (this.isShown) return 'shown';
    if (!this.tried) return 'asking';
    if (this.#isKnown()) return this.tried === this.move?.best.uci ? 'right' : 'wrong';
    const tone = this.verdict.value?.tone;
    return tone === undefined ? 'judging' : tone === 'good' ? 'right' : 'wrong';
  });

  constructor(walk: Walk) {
    this.#walk = walk;
    this.verdict = new Feed('verdict', () =>
      this.tried && !this.#isKnown()
        ? { start: walk.review.start, moves: [...walk.movesTo(this.ply - 1), this.tried] }
        : undefined,
    );
  }

  show(): void {
    [this.tried, this.isShown] = [undefined, true];
  }

  /** The review has judged these two already. */
  #isKnown(): boolean {
    return this.tried === this.move?.best.uci || this.tried === this.move?.played.uci;
  }
}
