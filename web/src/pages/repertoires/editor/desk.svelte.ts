import { INITIAL_FEN } from 'chessops/fen';
import { api, call } from '../../../api/client';
import { Live } from '../../../api/live.svelte';
import type { RepertoireEdit, RepertoirePosition } from '../../../api/schema';
import { type Frame, frameOf, framesIfLegal } from '../../../board/frame';
import { sound } from '../../../board/sounds';
import { router } from '../../../ui/router.svelte';
import { reporting } from '../../../ui/toasts.svelte';
import { edit } from '../actions';

interface Line {
  start: string;
  moves: string[];
}

/** A repertoire on a board. The line on it is in the address, and may run on beyond what is stored. */
export class Desk {
  readonly id: number;
  readonly live: Live<RepertoirePosition>;
  /** The moves that were stepped back over, for stepping forward again. */
  #ahead = $state.raw<string[]>([]);

  readonly line: Line = $derived({
    start: router.param('fen') ?? INITIAL_FEN,
    moves: router.list('moves'),
  });
  readonly query: { fen: string; moves: string } = $derived({
    fen: this.line.start,
    moves: this.line.moves.join('-'),
  });
  readonly frames: Frame[] = $derived(framesIfLegal(this.line.start, this.line.moves) ?? []);
  readonly frame: Frame = $derived(this.frames.at(-1) ?? frameOf(INITIAL_FEN));
  /** Never one for an earlier line. */
  readonly here: RepertoirePosition | undefined = $derived.by(() =>
    this.live.value?.line.moves.join('-') === this.query.moves ? this.live.value : undefined,
  );
  readonly isUnsaved: boolean = $derived(this.here?.stored.includes(false) ?? false);
  readonly next: string | undefined = $derived(this.#ahead[0] ?? this.here?.moves[0]?.uci);

  constructor(id: number) {
    this.id = id;
    this.live = new Live(() =>
      call(api.GET('/api/repertoires/{id}/position', { params: { path: { id }, query: this.query } })),
    );
  }

  after(uci: string): Line {
    return { ...this.line, moves: [...this.line.moves, uci] };
  }

  play(uci: string): void {
    this.#ahead = this.#ahead[0] === uci ? this.#ahead.slice(1) : [];
    router.setParams({ moves: this.after(uci).moves.join('-') });
    sound(this.frame);
  }

  backTo(plies: number): void {
    const { moves } = this.line;
    if (plies < 0 || plies >= moves.length) return;
    this.#ahead = [...moves.slice(plies), ...this.#ahead];
    router.setParams({ moves: moves.slice(0, plies).join('-') });
  }

  /** Whether it was made. */
  async edit(change: RepertoireEdit): Promise<boolean> {
    const made = await reporting(() => edit(this.id, change).then(() => true));
    if (change.kind === 'remove') this.#ahead = [];
    await this.live.reload();
    return made ?? false;
  }
}
