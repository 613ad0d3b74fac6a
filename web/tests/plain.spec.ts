// The page speaks as a player does, and takes things as a player brings them.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openBoard } from './support/analysis';
import { more } from './support/frame';
import { drop } from './support/games';
import { expect, test } from './support/hindsight';

test('on a phone the games come first, are searched as typed, and lead to their reviews', async ({
  page,
  hindsight,
}) => {
  const file = join(hindsight.scratch, 'old.pgn');
  writeFileSync(
    file,
    '[White "Me"]\n[Black "Réti, Richard"]\n[Date "1858.??.??"]\n\n1. d4 d5 2. c4 1-0\n\n[White "Other"]\n[Black "Me"]\n\n1. e4 e5 0-1\n',
  );
  await hindsight.run('import', file);
  await hindsight.api('PATCH', '/settings', { me: ['Me'] });
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto(`${hindsight.url}/games`);
  const rows = page.locator('tbody tr');
  for (const words of ['reti', 'queens gambit']) {
    await page.getByLabel('Search').fill(words);
    await expect(rows).toHaveText([/Réti, Richard.*Won.*1858\s*$/s]);
    await expect(rows.getByRole('link', { name: 'Review' })).toBeInViewport({ ratio: 1 });
  }
  await expect(rows).not.toContainText('Jan');

  await page.getByLabel('Search').fill('');
  await page.getByRole('button', { name: 'More' }).click();
  for (const [name, count] of [
    ['oth', 1],
    ['me', 0],
  ] as const) {
    await page.getByLabel('Opponent').fill(name);
    await page.keyboard.press('Enter');
    await expect(rows).toHaveCount(count);
  }
});

test('a file that is dropped on a repertoire goes to it', async ({ page, hindsight }) => {
  await page.goto(`${hindsight.url}/openings/repertoires`);
  await drop(page, 'Italian.pgn', '1. e4 e5 2. Nf3 *');
  await expect(page).toHaveURL(/repertoires\/1$/);
  await drop(page, 'newer.pgn', '1. e4 e5 2. Nf3 Nc6 3. Bc4 *');
  await expect.poll(() => hindsight.run('repertoire', 'export', 'Italian')).toContain('3. Bc4');
  expect((await hindsight.api('GET', '/games')).total).toBe(0);
});

test('the board keeps its chosen look, and the editor its side', async ({ page, hindsight }) => {
  await page.goto(hindsight.url);
  await page.getByRole('link', { name: 'restore a backup' }).click();
  await expect(page.getByRole('button', { name: 'Restore a file' })).toBeInViewport();
  await page.getByRole('radio', { name: 'Green' }).check();
  await page.getByRole('radio', { name: 'Simple' }).check();
  await page.getByRole('switch', { name: 'Coordinates' }).uncheck();
  await expect.poll(async () => (await hindsight.api('GET', '/settings')).appearance.coordinates).toBe(false);

  await openBoard(page, hindsight, '', '?side=black');
  await expect(page.locator('cg-board')).toHaveCSS('background-image', /rgb\(122, 154, 92\)/);
  await expect(page.locator('cg-board piece').first()).toHaveCSS('background-image', /simple-pieces/);
  await expect(page.locator('coords').first()).toBeHidden();
  await more(page, 'Set up a position');
  await expect(page.locator('.squares-drawn.orientation-black')).toBeVisible();
});

test('a number that cannot be stored, and two sites that fail, are told in plain words', async ({
  page,
  hindsight,
}) => {
  await page.goto(`${hindsight.url}/settings`);
  await page.getByLabel('New cards a day').fill('-5');
  await page.keyboard.press('Tab');
  await expect(page.getByLabel('New cards a day')).toHaveJSProperty(
    'validationMessage',
    'Value must be greater than or equal to 0.',
  );
  expect((await hindsight.api('GET', '/settings')).drill.new_per_day).toBe(15);

  hindsight.sites.stop();
  await page.goto(hindsight.url);
  await page.getByLabel('Your name on Lichess or Chess.com').fill('somebody');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveText(/Lichess.*Chess\.com/s);
  await expect(page.locator('main')).not.toContainText('os error');
});
