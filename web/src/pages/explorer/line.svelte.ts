import { INITIAL_FEN } from 'chessops/fen';
import { frameAfter, framesIfLegal, framesOf } from '../../board/frame';
import { Reel } from '../../board/reel.svelte';
import { router } from '../../ui/router.svelte';

/** One line of moves, in which a new move takes the place of all that followed. */
export class Line extends Reel {
  /** Whether the address asked for something that is not chess. */
  readonly wasRefused: boolean = false;
  readonly start: string = $derived(this.frames[0]?.fen ?? INITIAL_FEN);
  readonly moves: string[] = $derived(this.frames.flatMap(({ move }) => move?.uci ?? []));

  constructor() {
    super();
    const frames = framesIfLegal(router.param('fen') ?? INITIAL_FEN, router.list('moves'));
    if (frames) this.frames = frames;
    else this.wasRefused = true;
    const ply = Number(router.param('ply') ?? NaN);
    this.cursor = Number.isInteger(ply) && this.frames[ply] ? ply : this.frames.length - 1;
  }

  play(uci: string): void {
    if (this.moves[this.cursor] !== uci)
      this.frames = [...this.frames.slice(0, this.cursor + 1), frameAfter(this.frame, uci)];
    this.go(this.cursor + 1);
  }

  reset(): void {
    [this.frames, this.cursor] = [framesOf(INITIAL_FEN, []), 0];
  }

  get params(): Record<string, string | number | undefined> {
    const [fen, ply] = [this.start === INITIAL_FEN ? '' : this.start, this.isAtEnd ? '' : this.cursor];
    return { fen, moves: this.moves.join('-'), ply };
  }
}
