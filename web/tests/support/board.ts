import { expect, type Page } from '@playwright/test';

export const board = (page: Page) => page.getByRole('group', { name: 'Chessboard' });

/** Waits until the board takes a move, and gives its FEN. */
export async function ready(page: Page) {
  await expect(board(page)).toHaveAttribute('data-movable', 'true');
  return (await board(page).getAttribute('data-fen')) ?? '';
}

async function centre(page: Page, square: string) {
  const box = await page.locator('cg-board').boundingBox();
  if (!box) throw new Error('there is no board');
  const flipped = (await page.locator('.orientation-black').count()) > 0;
  const [file, rank] = [square.charCodeAt(0) - 97, Number(square[1]) - 1];
  const [column, row] = flipped ? [7 - file, rank] : [file, 7 - rank];
  return [box.x + ((column + 0.5) * box.width) / 8, box.y + ((row + 0.5) * box.height) / 8] as const;
}

export async function clickSquare(page: Page, square: string) {
  await page.mouse.click(...(await centre(page, square)));
}

export async function clickMove(page: Page, uci: string) {
  await ready(page);
  await clickSquare(page, uci.slice(0, 2));
  await clickSquare(page, uci.slice(2, 4));
}

export async function dragMove(page: Page, uci: string, button: 'left' | 'right' = 'left') {
  await ready(page);
  await page.mouse.move(...(await centre(page, uci.slice(0, 2))));
  await page.mouse.down({ button });
  await page.mouse.move(...(await centre(page, uci.slice(2, 4))), { steps: 4 });
  // The board follows the pointer once a frame.
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await page.mouse.up({ button });
}

export async function typeMove(page: Page, text: string) {
  await ready(page);
  await page.getByLabel('Type a move').fill(text);
  await page.keyboard.press('Enter');
}
