import type { Color, Role } from 'chessops/types';
import { opposite } from 'chessops/util';
import { type Frame, positionOf } from '../../board/frame';

const VALUES: [Role, number][] = [
  ['queen', 9],
  ['rook', 5],
  ['bishop', 3],
  ['knight', 3],
  ['pawn', 1],
];

export interface Spoils {
  /** The other side's men that were taken in these moves, the dearest first. */
  captured: Role[];
  /** In pawns, on the last board; negative when behind. */
  lead: number;
}

export function spoilsOf(frames: Frame[], side: Color): Spoils {
  const count = (frame: Frame | undefined, colour: Color, role: Role): number =>
    frame ? positionOf(frame.fen).board.pieces(colour, role).size() : 0;
  const [first, last, other] = [frames[0], frames.at(-1), opposite(side)];
  const promotions = frames.flatMap(({ move }) => (move?.colour === other && move.uci[4]) || []);
  const made = (role: Role): number =>
    role === 'pawn'
      ? -promotions.length
      : promotions.filter((letter) => letter === (role === 'knight' ? 'n' : role[0])).length;
  return {
    captured: VALUES.flatMap(([role]) =>
      Array<Role>(count(first, other, role) + made(role) - count(last, other, role)).fill(role),
    ),
    lead: VALUES.reduce(
      (sum, [role, value]) => sum + value * (count(last, side, role) - count(last, other, role)),
      0,
    ),
  };
}
