const PIECES: Record<string, string> = { K: 'king', Q: 'queen', R: 'rook', B: 'bishop', N: 'knight' };
const ENDINGS: Record<string, string> = { '+': ', check', '#': ', checkmate' };

const NUMBER = /(?:\d+\s?(?:\.+|…)\s?)?/;
const CASTLING = /(?<castling>[O0]-[O0](?:-[O0])?)/;
const STEP =
  /(?<piece>[KQRBN])?(?<from>[a-h]?[1-8]?)(?<takes>x)?(?<to>[a-h][1-8])(?:=?(?<promotion>[QRBN]))?/;
const MOVE = new RegExp(
  `(?<![\\w-])${NUMBER.source}(?:${CASTLING.source}|${STEP.source})(?<ending>[+#])?[!?]{0,2}(?!\\w)`,
  'g',
);

/** A comment with its moves in words: "Qxe4+" is "queen takes e4, check". */
export const spoken = (text: string): string =>
  text.replace(MOVE, (...match) => {
    const {
      castling,
      piece = '',
      from,
      takes,
      to,
      promotion,
      ending = '',
    }: Record<string, string> = match.at(-1);
    const words = castling
      ? ['castles', castling.length > 3 ? 'queenside' : 'kingside']
      : [PIECES[piece], from, takes && 'takes', to, promotion && `promotes to a ${PIECES[promotion]}`];
    return words.filter(Boolean).join(' ') + (ENDINGS[ending] ?? '');
  });
