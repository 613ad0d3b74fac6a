import type { Page } from '@playwright/test';
import { Chess } from 'chessops/chess';
import { parseFen } from 'chessops/fen';
import { makeUci } from 'chessops/util';
import { board, typeMove } from './board';
import { expect, type Hindsight } from './hindsight';

export const result = (page: Page) => page.getByRole('region', { name: 'Result' });
export const moveList = (page: Page) => page.getByRole('group', { name: 'Moves' }).getByRole('button');
export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

export async function openGame(page: Page, hindsight: Hindsight, choices: object, fen?: string) {
  await hindsight.api('PATCH', '/settings', { engine: { kind: 'builtin' } });
  const { id } = await hindsight.api('POST', '/play/games', { choices: { instant: true, ...choices }, fen });
  await page.goto(`${hindsight.url}/play/games/${id}`);
}

/** Walks the king into the open, where any opponent mates it soon. */
export async function loseQuickly(page: Page) {
  const movable = board(page).and(page.locator('[data-movable=true]'));
  for (;;) {
    await expect(movable.or(result(page))).toBeVisible();
    if (await result(page).isVisible()) return;
    const fen = (await board(page).getAttribute('data-fen')) ?? '';
    const position = Chess.fromSetup(parseFen(fen).unwrap()).unwrap();
    const moves = [...position.allDests()].flatMap(([from, all]) => [...all].map((to) => ({ from, to })));
    const eagerness = ({ from, to }: { from: number; to: number }) =>
      position.board.king.has(from) ? 10 - Math.abs((to >> 3) - 3.5) : Number(from % 8 === 4);
    const [move] = moves.sort((one, other) => eagerness(other) - eagerness(one));
    const promotes = position.board.pawn.has(move.from) && (move.to >> 3) % 7 === 0;
    await typeMove(page, makeUci(move) + (promotes ? 'q' : ''));
    await expect(board(page)).not.toHaveAttribute('data-fen', fen);
  }
}
