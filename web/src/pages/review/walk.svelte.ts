import { untrack } from 'svelte';
import type { Review } from '../../api/schema';
import { type Frame, framesOf } from '../../board/frame';
import { Reel } from '../../board/reel.svelte';
import { numbered, percent } from '../../ui/format';
import { router } from '../../ui/router.svelte';

/** Where the user is in a review: at the summary, at a move, or retrying one. The address keeps it. */
export class Walk {
  readonly review: Review;
  readonly reel = new Reel();
  showsMoves = $state(router.param('ply') !== undefined);
  /** The ply of the move that is being retried. */
  retrying = $state<number>();

  constructor(review: Review) {
    this.review = review;
    this.reel.frames = framesOf(review.start, this.movesTo(Infinity));
    const asked = (name: string): number | undefined =>
      this.reel.frames.map((_, ply) => ply).find((ply) => String(ply) === router.param(name));
    this.reel.cursor = asked('ply') ?? 0;
    this.retrying = asked('retry') || undefined;

    let before = this.reel.cursor;
    $effect(() => {
      if (before !== this.reel.cursor) untrack(() => this.go(this.reel.cursor));
      before = this.reel.cursor;
    });
    $effect(() =>
      router.setParamsSoon({ ply: this.showsMoves ? this.reel.cursor : undefined, retry: this.retrying }),
    );
  }

  go(ply: number): void {
    this.reel.go(ply);
    [this.showsMoves, this.retrying] = [true, undefined];
  }

  movesTo(ply: number): string[] {
    return this.review.moves.slice(0, ply).map(({ played }) => played.uci);
  }

  frameAt(ply: number): Frame {
    return this.reel.frames[ply] ?? this.reel.frame;
  }

  /** "12. Nf3". */
  nameOf(ply: number): string {
    const { move } = this.frameAt(ply);
    return move ? numbered(move.moveNumber, move.colour, move.san) : '';
  }

  /** The mover's win chance before and after a move: "65% to 39%". */
  swingAt(ply: number): string {
    const isWhite = this.frameAt(ply - 1).turn === 'white';
    const chances = this.review.positions.slice(ply - 1, ply + 1);
    return chances.map(({ chance }) => percent(isWhite ? chance : 1 - chance)).join(' to ');
  }

  turningPointAfter(ply: number): number | undefined {
    return this.review.turning_points.find((point) => point > ply);
  }
}
