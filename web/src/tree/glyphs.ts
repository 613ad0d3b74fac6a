export type Glyph = [code: number, sign: string, meaning: string];

export const MOVE_GLYPHS: Glyph[] = [
  [1, '!', 'Good move'],
  [2, '?', 'Mistake'],
  [3, '!!', 'Brilliant move'],
  [4, '??', 'Blunder'],
  [5, '!?', 'Interesting move'],
  [6, '?!', 'Dubious move'],
  [7, '□', 'Only move'],
];

export const POSITION_GLYPHS: Glyph[] = [
  [10, '=', 'Equal'],
  [13, '∞', 'Unclear'],
  [14, '⩲', 'White is slightly better'],
  [15, '⩱', 'Black is slightly better'],
  [16, '±', 'White is better'],
  [17, '∓', 'Black is better'],
  [18, '+−', 'White is winning'],
  [19, '−+', 'Black is winning'],
];

/** Other programs write these too. They are shown, and kept. */
const OTHERS = { 8: '□', 11: '=', 22: '⨀', 23: '⨀', 36: '↑', 37: '↑', 40: '→', 41: '→', 132: '⇆', 146: 'N' };

const SIGNS: Record<number, string> = {
  ...OTHERS,
  ...Object.fromEntries([...MOVE_GLYPHS, ...POSITION_GLYPHS]),
};

/** As they follow a move: "!? ±". */
export const signsOf = (glyphs: number[]): string =>
  glyphs
    .toSorted((one, other) => one - other)
    .map((code) => (code < 7 ? '' : '\u00a0') + (SIGNS[code] ?? `$${code}`))
    .join('');

/** The standard gives 1 to 9 to the move, and 10 to 21 to the position. */
const kindOf = (code: number): number => (code < 10 ? 1 : code < 22 ? 10 : code);

/** A move has one glyph of each kind; choosing the one that it has takes it away. */
export const withGlyph = (glyphs: number[], code: number): number[] => [
  ...glyphs.filter((other) => kindOf(other) !== kindOf(code)),
  ...(glyphs.includes(code) ? [] : [code]),
];

/** The next of a kind; after its last, none. */
export function withNextGlyph(glyphs: number[], kind: Glyph[]): number[] {
  const index = kind.findIndex(([code]) => glyphs.includes(code));
  const next = kind[Math.min(index + 1, kind.length - 1)];
  return next ? withGlyph(glyphs, next[0]) : glyphs;
}
