import type { DrawBrushes, DrawShape } from '@lichess-org/chessground/draw';
import type { Key } from '@lichess-org/chessground/types';
import type { Mark, Tone } from '../api/schema';

const brush = (key: string, color: string): DrawBrushes[string] => ({
  key,
  color,
  opacity: 1,
  lineWidth: 10,
});

/** The four colours of PGN's arrows and circles. They lie on the squares, which are much the same in both themes. */
export const BRUSHES: DrawBrushes = {
  green: brush('g', '#1c7d32'),
  red: brush('r', '#c92a1e'),
  blue: brush('b', '#1b5fb8'),
  yellow: brush('y', '#e68f00'),
  // An engine's arrows are fainter than anyone's own.
  best: { ...brush('best', '#123a75'), opacity: 0.5, lineWidth: 14 },
  threat: { ...brush('threat', '#c92a1e'), opacity: 0.5, lineWidth: 14 },
};

/** An arrow for a move in UCI, or just a circle round its piece. */
export const shapeOf = (uci: string, brush: string, { pieceOnly = false } = {}): DrawShape => ({
  orig: uci.slice(0, 2) as Key,
  dest: pieceOnly ? undefined : (uci.slice(2, 4) as Key),
  brush,
});

const BRUSH_OF: Record<Tone, string> = { good: 'green', bad: 'red', neutral: 'blue' };

export const shapesOf = (marks: Mark[]): DrawShape[] =>
  marks.map(({ from, to, tone }) => ({
    orig: from as Key,
    dest: (to ?? undefined) as Key | undefined,
    brush: BRUSH_OF[tone],
  }));
