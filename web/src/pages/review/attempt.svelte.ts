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
  revealed = $derived.by((): 'piece' | 'move' | undefined => void this.#walk.retrying);

  readonly ply: number = $derived.by(() => this.#walk.retrying ?? 0);
  readonly move: ReviewedMove | undefined = $derived.by(() => this.#walk.review.moves[this.ply - 1]);
  readonly frame: Frame = $derived.by(() => {
    const before = this.#walk.frameAt(this.ply - 1);
    return this.tried ? frameAfter(before, this.tried) : before;
  });
  readonly standing: Standing = $derived.by(() => {
    if (this.revealed === 'move') return 'shown';
    if (!this.tried) return 'asking';
    if (this.#isKnown()) return this.tried === this.move?.best.uci ? 'right' : 'wrong';
    const tone = this.verdict.value?.tone;
    return tone === undefined ? 'judging' : tone === 'good' ? 'right' : 'wrong';
  });

  /** Why the move tried is wrong, unless that would give the answer away. */
  readonly objection: string | undefined = $derived.by(() => {
    const { explanation, better } = this.verdict.value ?? {
      explanation: this.move?.explanation,
      better: null,
    };
    const tells = (san?: string | null): boolean => Boolean(san && explanation?.text.includes(san));
    return tells(better) || tells(this.move?.best.san)
      ? 'There is something much better.'
      : explanation?.text;
  });

  constructor(walk: Walk) {
    this.#walk = walk;
    this.verdict = new Feed('verdict', () =>
      this.tried && !this.#isKnown()
        ? { start: walk.review.start, moves: [...walk.movesTo(this.ply - 1), this.tried] }
        : undefined,
    );
  }

  reveal(what: 'piece' | 'move'): void {
    [this.tried, this.revealed] = [undefined, what];
  }

  /** The review has judged these two already. */
  #isKnown(): boolean {
    return this.tried === this.move?.best.uci || this.tried === this.move?.played.uci;
  }
}
