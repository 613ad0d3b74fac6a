import type { Piece, SquareName } from 'chessops/types';
import type { Draft } from './draft.svelte';

export type Tool = Piece | 'erase' | 'move';

/** A press that travels further than this is a drag. */
const DRAG_PIXELS = 6;

export const isSamePiece = (one: Tool | undefined, other: Piece): boolean =>
  typeof one === 'object' && one.role === other.role && one.color === other.color;

/** What the pointer does in the editor: a tap uses the tool, and a drag carries a piece. */
export class Hand {
  tool = $state.raw<Tool>('move');
  carried = $state.raw<{ piece: Piece; x: number; y: number }>();
  /** The square whose piece the next tap moves. */
  picked = $state<SquareName>();
  #pressed: { piece: Piece; from?: SquareName; x: number; y: number } | undefined;
  #hasDragged = false;
  readonly #draft: Draft;

  constructor(draft: Draft) {
    this.#draft = draft;
  }

  take(tool: Tool): void {
    [this.tool, this.picked] = [tool, undefined];
  }

  press({ button, x, y }: PointerEvent, piece: Piece | undefined, from?: SquareName): void {
    this.#pressed = piece && button === 0 ? { piece, from, x, y } : undefined;
  }

  move({ x, y }: PointerEvent): void {
    const pressed = this.#pressed;
    if (!pressed || (!this.carried && Math.hypot(x - pressed.x, y - pressed.y) < DRAG_PIXELS)) return;
    if (!this.carried && pressed.from) this.#draft.put(pressed.from, undefined);
    this.carried = { piece: pressed.piece, x, y };
  }

  /** A piece that is dropped off the board is gone. */
  release({ x, y }: PointerEvent): void {
    const square = document.elementFromPoint(x, y)?.getAttribute('data-square') as SquareName | null;
    if (this.carried && square) this.#draft.put(square, this.carried.piece);
    // The click that follows a drag is not a tap.
    this.#hasDragged = this.carried !== undefined;
    setTimeout(() => (this.#hasDragged = false));
    [this.carried, this.#pressed] = [undefined, undefined];
  }

  tap(square: SquareName): void {
    const [draft, { tool, picked }] = [this.#draft, this];
    if (this.#hasDragged) return;
    if (tool !== 'move')
      return draft.put(square, tool === 'erase' || isSamePiece(draft.at(square), tool) ? undefined : tool);
    const piece = picked && draft.at(picked);
    this.picked = !piece && draft.at(square) ? square : undefined;
    if (!picked || !piece) return;
    draft.put(picked, undefined);
    draft.put(square, piece);
  }
}
