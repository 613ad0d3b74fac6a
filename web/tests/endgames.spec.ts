import type { Page } from '@playwright/test';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { board, clickMove, ready, typeMove } from './support/board';
import { more } from './support/frame';
import { expect, type Hindsight, test } from './support/hindsight';

const TABLES = join(process.env.HINDSIGHT_TEST_DATA ?? '', 'syzygy');
const TEMPO = '8/8/3k4/8/3K4/8/3P4/8 w - - 0 1';

const says = (page: Page, title: string | RegExp) =>
  expect(page.getByRole('heading', { name: title })).toBeVisible();

async function useTables(hindsight: Hindsight, more = {}) {
  test.skip(!existsSync(TABLES), 'needs the tables, in the folder that HINDSIGHT_TEST_DATA names');
  await hindsight.api('PATCH', '/settings', { endgames: { folders: [TABLES], ...more } });
}

async function startLesson(page: Page, hindsight: Hindsight, title: string) {
  await page.goto(`${hindsight.url}/train/endgames`);
  await page.getByRole('button', { name: title }).click();
  await ready(page);
}

async function startFile(page: Page, hindsight: Hindsight, text: string) {
  await page.goto(`${hindsight.url}/train/endgames`);
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Import PGN or FENs' }).click();
  await (await chooser).setFiles({ name: 'Pawns.txt', mimeType: 'text/plain', buffer: Buffer.from(text) });
}

const outcomes = async (hindsight: Hindsight) =>
  (await hindsight.api('GET', '/cards/1')).history.map(({ outcome }) => outcome).reverse();

for (const [judge, hasTables] of [
  ['your Syzygy tables', true],
  ['the engine', false],
] as const) {
  test.describe(`judged by ${judge}`, () => {
    test.beforeEach(({ hindsight }) => (hasTables ? useTables(hindsight) : undefined));

    test('an ending of the course is won, and comes back on schedule', async ({ page, hindsight }) => {
      await startLesson(page, hindsight, 'Rook: the waiting move');
      await says(page, 'White to play and win');
      await says(page, `Judged by ${judge}`);
      await expect(page.getByText('A check mates only when')).toBeVisible();
      await clickMove(page, 'h1f1');
      await expect(board(page)).toHaveAttribute('data-fen', /^3k4/);
      await page.reload();
      await typeMove(page, 'Rf8');
      await says(page, 'Checkmate: you won it');
      await page.keyboard.press('Enter');
      await says(page, '1 of 1 position at the first try');
      expect(await outcomes(hindsight)).toEqual(['right']);

      await hindsight.restart({ daysAhead: 30 });
      await page.goto(`${hindsight.url}/train/endgames`);
      await expect(page.getByRole('button', { name: 'Rook: the waiting move' })).toContainText('Due');
    });

    test('a wrong move is not played, and becomes a card', async ({ page, hindsight }) => {
      await startFile(page, hindsight, `${TEMPO}\nnonsense`);
      await expect(page.getByRole('dialog')).toContainText('Pawns.txt, line 2');
      await page.getByRole('button', { name: 'Play them' }).click();
      await clickMove(page, 'd4d3');
      await says(page, hasTables ? 'Kd3 turns the win into a draw' : 'Kd3 probably only draws');
      expect(await ready(page)).toBe(TEMPO);
      const decks = async () => (await hindsight.api('GET', '/decks')).map(({ name }) => name);
      expect(await decks()).toEqual(['Pawns', 'Pawns: wrong moves']);
      await page.keyboard.press('u');
      await says(page, 'White to play and win');
      expect([await decks(), await outcomes(hindsight)]).toEqual([['Pawns'], []]);

      await clickMove(page, 'd4d3');
      await says(page, /^Kd3/);
      await page.keyboard.press('m');
      await expect(page.getByRole('list', { name: 'Moves' })).toContainText('Kd3');
      await page.keyboard.press('Enter');
      expect(await ready(page)).toBe(TEMPO);
      await page.keyboard.press('s');
      await expect(page.getByText(/^Play (d3|Kc4|Ke4)\.$/)).toBeVisible();
      await more(page, 'Give up');
      await says(page, 'You gave up');
      await page.keyboard.press('Enter');
      await says(page, '0 of 1 position at the first try');
      expect(await outcomes(hindsight)).toEqual(['wrong']);
    });

    test('a draw is held', async ({ page, hindsight }) => {
      await startFile(page, hindsight, '8/8/8/8/8/k7/p7/1K6 w - - 0 1');
      await page.getByRole('button', { name: 'Play them' }).click();
      await says(page, 'White to play and hold the draw');
      await clickMove(page, 'b1c2');
      await says(page, /^Kc2 (probably )?loses/);
      await page.keyboard.press('u');
      await says(page, 'White to play and hold the draw');
      await clickMove(page, 'b1a1');
      // The opponent puts off the stalemate by giving up its pawn's guard.
      await expect(board(page)).toHaveAttribute('data-fen', /K7 w/);
      await clickMove(page, 'a1a2');
      await says(page, 'You held the draw: insufficient material');
      expect(await outcomes(hindsight)).toEqual(['right']);
    });
  });
}

test('a slower win gets a note, and is refused once judging is strict', async ({ page, hindsight }) => {
  await useTables(hindsight);
  await startLesson(page, hindsight, 'Outside the square');
  await clickMove(page, 'b4b5');
  await expect(page.getByText('b5 keeps the win.')).toBeVisible();
  await startLesson(page, hindsight, 'Rook: the waiting move');
  await clickMove(page, 'h1h7');
  await expect(page.getByText(/Rh7 keeps the win, but it is \d moves? slower than Rf1/)).toBeVisible();

  await page.goto(`${hindsight.url}/settings`);
  await page.getByRole('switch', { name: 'Strict judging' }).check();
  await expect.poll(async () => (await hindsight.api('GET', '/settings')).endgames.strict).toBe(true);
  await startLesson(page, hindsight, 'Rook: the waiting move');
  await clickMove(page, 'h1h7');
  await says(page, 'Rh7 is not strictly best');
  await expect(
    page.getByText(/was 3 half-moves away\. Now it is \d+, and the best move makes it 2/),
  ).toBeVisible();
});

test('the panel does without tables, and shows them once they are downloaded', async ({
  page,
  hindsight,
}) => {
  const panel = page.getByRole('region', { name: 'Tablebase' });
  const analysis = `${hindsight.url}/analyse?fen=${encodeURIComponent('8/8/8/1P6/8/8/k7/4K3 w - - 0 1')}`;
  await hindsight.api('PATCH', '/settings', { endgames: { online: true } });
  await page.goto(analysis);
  await expect(panel).toContainText('The exact result is not known');
  await expect(page.getByRole('region', { name: 'Engine' })).toContainText('depth');

  test.skip(!existsSync(TABLES), 'needs the tables, in the folder that HINDSIGHT_TEST_DATA names');
  hindsight.sites.tables = TABLES;
  await panel.getByRole('link').click();
  await page.getByRole('button', { name: 'Up to 4 pieces' }).click();
  await expect(page.getByText('You have every table of up to 4 pieces (70 files).')).toBeVisible({
    timeout: 60_000,
  });
  await page.getByRole('button', { name: 'Check', exact: true }).click();
  await expect(page.getByText('70 files passed.')).toBeVisible({ timeout: 60_000 });
  await expect(page.getByText(/Stockfish .* uses the tables/)).toBeVisible();

  await page.goto(analysis);
  await expect(panel).toContainText('White wins');
  await expect(panel).not.toContainText(/mate in/i);
  await panel.getByRole('button', { name: 'b6 1' }).click();
  await expect(board(page)).toHaveAttribute('data-fen', /^8\/8\/1P6/);
  await expect(panel.getByRole('group', { name: 'Loses' })).toBeVisible();
});
