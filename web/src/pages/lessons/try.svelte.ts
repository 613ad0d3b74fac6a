import { api, call, messageOf } from '../../api/client';
import type { LessonTurn } from '../../api/schema';
import { Reel } from '../../board/reel.svelte';
import { router } from '../../ui/router.svelte';

/** One try at a lesson. The learner's moves are kept in the address, so that a reload carries on. */
export class Try {
  turn = $state.raw<LessonTurn>();
  error = $state<string>();
  isPending = $state(false);
  moves = $state.raw(router.list('moves'));
  readonly reel = new Reel();
  readonly #lesson: { params: { path: { id: string } } };
  #latest = 0;

  constructor(id: string) {
    this.#lesson = { params: { path: { id } } };
  }

  open(): void {
    if (router.param('view') === 'answer') this.show();
    else this.#attempt(this.moves);
  }

  close(): void {
    this.#latest++;
    this.reel.stop();
  }

  answer(move: string): void {
    if (this.isPending) return;
    this.reel.go(Infinity);
    this.reel.append(move);
    this.#attempt([...this.moves, move]);
  }

  /** Takes back the wrong move alone. */
  retry(): void {
    this.#attempt(this.moves.slice(0, -1));
  }

  reset(): void {
    this.#attempt([]);
  }

  show(): void {
    void this.#send([], call(api.GET('/api/lessons/{id}/answer', this.#lesson)));
  }

  #attempt(moves: string[]): void {
    void this.#send(moves, call(api.POST('/api/lessons/{id}/attempt', { ...this.#lesson, body: { moves } })));
  }

  async #send(moves: string[], request: Promise<LessonTurn>): Promise<void> {
    const ticket = ++this.#latest;
    [this.isPending, this.error] = [true, undefined];
    const turn = await request.catch(messageOf);
    if (ticket !== this.#latest) return;
    this.isPending = false;
    if (typeof turn === 'string') {
      this.error = turn;
      // Takes back a move that was shown but not judged.
      if (this.turn) this.reel.show(this.turn.scene);
      return;
    }
    const isShown = turn.stage === 'shown';
    this.reel.show(turn.scene, { fresh: isShown || !this.turn });
    [this.turn, this.moves] = [turn, moves];
    router.setParams({ moves: moves.join('-'), view: isShown ? 'answer' : undefined });
  }
}
