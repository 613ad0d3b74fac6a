import type { Page } from '@playwright/test';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Hindsight } from './hindsight';

export const ME = 'Test_Player';

export interface Blunder {
  /** Ending with the mistake, which is mine. */
  moves: string;
  fen?: string;
  colour: 'White' | 'Black';
  /** The start of the card's FEN. */
  position: string;
  right: string;
  played: string;
  /** When it began on Lichess, in Unix milliseconds; else in March 2026. */
  began?: number;
}

/** Each game has one mistake of mine, plain enough for any engine. The newest is first. */
export const BLUNDERS = {
  freeQueen: {
    moves: '1. e4 e5 2. Nf3 Qg5 3. a3',
    colour: 'White',
    position: 'rnb1kbnr/pppp1ppp/8/4p1q1/4P3/5N2/PPPP1PPP/RNBQKB1R w',
    right: 'f3g5',
    played: 'a2a3',
  },
  foolsMate: {
    moves: '1. f3 e5 2. g4 Nc6',
    colour: 'Black',
    position: 'rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b',
    right: 'd8h4',
    played: 'b8c6',
  },
  scholarsMate: {
    moves: '1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qf3',
    colour: 'White',
    position: 'r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w',
    right: 'h5f7',
    played: 'h5f3',
  },
} satisfies Record<string, Blunder>;

/** The tags of a game that began this second. */
export function justNow() {
  const [date, time] = new Date().toISOString().split(/[T.]/);
  return `[UTCDate "${date.replaceAll('-', '.')}"]\n[UTCTime "${time}"]\n`;
}

export function pgnOf(blunders: Blunder[], rival = 'rival') {
  const game = ({ moves, fen, colour }: Blunder, index: number) => {
    const tags = {
      Site: `https://lichess.org/game000${index}`,
      Date: `2026.03.${20 - index}`,
      [colour]: ME,
      [colour === 'White' ? 'Black' : 'White']: `${rival}${index}`,
      Result: '1/2-1/2',
      TimeControl: '600+0',
      ...(fen && { FEN: fen, SetUp: '1' }),
    };
    const lines = Object.entries(tags).map(([name, value]) => `[${name} "${value}"]\n`);
    return `${lines.join('')}\n${moves} 1/2-1/2\n\n`;
  };
  return blunders.map(game).join('');
}

/** Drops a file on the page as a user would. */
export async function drop(page: Page, name: string, text: string) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.locator('main').dispatchEvent('drop', { dataTransfer });
}

/** Fills the deck "My mistakes", whose id is 1, from the command line. */
export async function mined(hindsight: Hindsight, blunders: Blunder[], rival?: string) {
  const file = join(hindsight.scratch, 'games.pgn');
  writeFileSync(file, pgnOf(blunders, rival));
  await hindsight.api('PATCH', '/settings', { me: [ME], engine: { kind: 'builtin' } });
  await hindsight.run('import', file);
  await hindsight.api('POST', '/mining', {});
  await hindsight.idle();
}

export async function openDrill(page: Page, hindsight: Hindsight) {
  const { id } = await hindsight.api('POST', '/drills', {});
  await page.goto(`${hindsight.url}/train/drills/${id}`);
}
