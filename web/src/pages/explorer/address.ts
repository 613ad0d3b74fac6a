import { INITIAL_FEN } from 'chessops/fen';
import type { Choices } from '../../explorer/choices';
import { queryOf } from '../../library/search';

/** The explorer at the end of a line. Without choices, it takes the last ones. */
export const explorerAddress = (start: string, moves: string[], choices: Choices = {}): string =>
  `/openings/explorer${queryOf({ fen: start === INITIAL_FEN ? '' : start, moves: moves.join('-'), ...choices })}`;
