import { Board } from 'chessops/board';
import { makeBoardFen, parseBoardFen } from 'chessops/fen';
import type { Color, Piece, SquareName } from 'chessops/types';
import { FILE_NAMES } from 'chessops/types';
import { opposite, parseSquare } from 'chessops/util';

export const CASTLINGS = [
  { letter: 'K', colour: 'white', king: 'e1', rook: 'h1', label: 'White O-O' },
  { letter: 'Q', colour: 'white', king: 'e1', rook: 'a1', label: 'White O-O-O' },
  { letter: 'k', colour: 'black', king: 'e8', rook: 'h8', label: 'Black O-O' },
  { letter: 'q', colour: 'black', king: 'e8', rook: 'a8', label: 'Black O-O-O' },
] as const;

/** A position that is being set up, and may be illegal on the way. It offers only the rights that its board allows. */
export class Draft {
  board = $state.raw(Board.default());
  turn = $state<Color>('white');
  /** As wished; `fen` has those that are possible. */
  castling = $state('');
  enPassant = $state('-');
  #counters = $state('0 1');

  readonly possibleCastling: string[] = $derived(
    CASTLINGS.filter(
      ({ colour, king, rook }) => this.#has(king, 'king', colour) && this.#has(rook, 'rook', colour),
    ).map(({ letter }) => letter),
  );

  /** The squares behind a pawn that can have just gone two steps. */
  readonly possibleEnPassant: SquareName[] = $derived.by(() => {
    const [home, behind, now] =
      this.turn === 'white' ? (['7', '6', '5'] as const) : (['2', '3', '4'] as const);
    const hasLeapt = (file: (typeof FILE_NAMES)[number]): boolean =>
      this.#has(`${file}${now}`, 'pawn', opposite(this.turn)) &&
      !this.at(`${file}${behind}`) &&
      !this.at(`${file}${home}`);
    return FILE_NAMES.filter(hasLeapt).map((file) => `${file}${behind}` as const);
  });

  readonly fen: string = $derived(
    [
      makeBoardFen(this.board),
      this.turn.charAt(0),
      this.possibleCastling.filter((letter) => this.castling.includes(letter)).join('') || '-',
      this.possibleEnPassant.find((square) => square === this.enPassant) ?? '-',
      this.#counters,
    ].join(' '),
  );

  /** False, and no change, if the text has no board in it. */
  read(fen: string): boolean {
    const [placement = '', turn, castling = '', enPassant = '-', clock, number] = fen.trim().split(/[\s_]+/);
    const board = parseBoardFen(placement);
    if (board.isErr) return false;
    [this.board, this.turn, this.enPassant] = [board.value, turn === 'b' ? 'black' : 'white', enPassant];
    this.castling = castling.replace('H', 'K').replace('A', 'Q').replace('h', 'k').replace('a', 'q');
    this.#counters = /^\d+ [1-9]\d*$/.test(`${clock} ${number}`) ? `${clock} ${number}` : '0 1';
    return true;
  }

  at(square: SquareName): Piece | undefined {
    return this.board.get(parseSquare(square));
  }

  /** An edited position has no past, so its counters start again. */
  put(square: SquareName, piece: Piece | undefined): void {
    const board = this.board.clone();
    if (piece) board.set(parseSquare(square), piece);
    else board.take(parseSquare(square));
    [this.board, this.#counters] = [board, '0 1'];
  }

  #has(square: SquareName, role: Piece['role'], colour: Color): boolean {
    return this.at(square)?.role === role && this.at(square)?.color === colour;
  }
}
