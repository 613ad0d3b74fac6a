import { castlingSide, Chess, normalizeMove } from 'chessops/chess';
import { makeFen, parseFen } from 'chessops/fen';
import { makeSan } from 'chessops/san';
import type { Color, NormalMove } from 'chessops/types';
import { kingCastlesTo, makeUci, opposite, parseUci } from 'chessops/util';

/** A position, with the move that led to it. */
export interface Frame {
  fen: string;
  turn: Color;
  moveNumber: number;
  isCheck: boolean;
  isOver: boolean;
  move?: { uci: string; san: string; colour: Color; moveNumber: number };
}

export const NULL_MOVE = '0000';

/** The server sends only legal positions, so a refusal is a fault of ours. */
export const positionOf = (fen: string): Chess => Chess.fromSetup(parseFen(fen).unwrap()).unwrap();

/** In the server's spelling: castling is `e1g1`. */
export function uciOf(position: Chess, move: NormalMove): string {
  const side = castlingSide(position, move);
  return makeUci(side ? { from: move.from, to: kingCastlesTo(position.turn, side) } : move);
}

export const frameOf = (fen: string): Frame => snapshot(positionOf(fen));

export function frameAfter(frame: Frame, uci: string): Frame {
  const position = positionOf(frame.fen);
  const move = uci === NULL_MOVE ? undefined : parseUci(uci);
  const san = move ? makeSan(position, normalizeMove(position, move)) : '--';
  if (move) position.play(normalizeMove(position, move));
  else pass(position);
  return { ...snapshot(position), move: { uci, san, colour: frame.turn, moveNumber: frame.moveNumber } };
}

/** The start, and the position after each move. */
export function framesOf(start: string, moves: string[]): Frame[] {
  let frame = frameOf(start);
  return [frame, ...moves.map((uci) => (frame = frameAfter(frame, uci)))];
}

/** Far quicker than making the frames. Kings and pawns count. */
export function piecesAfter(start: string, moves: string[]): number {
  const position = positionOf(start);
  for (const move of moves.map(parseUci)) {
    if (move) position.play(normalizeMove(position, move));
    else pass(position);
  }
  return position.board.occupied.size();
}

/** For moves that did not come from the board or the server. */
export function isLegal(start: string, moves: string[]): boolean {
  const position = positionOf(start);
  return moves.every((uci) => {
    const move = parseUci(uci);
    if (!move || !position.isLegal(move)) return false;
    position.play(normalizeMove(position, move));
    return true;
  });
}

/** For an address, which may hold anything. */
export function framesIfLegal(start: string, moves: string[]): Frame[] | undefined {
  try {
    return isLegal(start, moves) ? framesOf(start, moves) : undefined;
  } catch {
    return undefined;
  }
}

function pass(position: Chess): void {
  position.fullmoves += position.turn === 'black' ? 1 : 0;
  position.halfmoves += 1;
  position.turn = opposite(position.turn);
  position.epSquare = undefined;
}

function snapshot(position: Chess): Frame {
  return {
    fen: makeFen(position.toSetup()),
    turn: position.turn,
    moveNumber: position.fullmoves,
    isCheck: position.isCheck(),
    isOver: position.isEnd(),
  };
}
