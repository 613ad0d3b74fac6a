import type { Page } from '@playwright/test';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BLUNDERS, justNow, ME, mined } from './games';
import { expect, type Hindsight, ROOT } from './hindsight';

const QUERIES = {
  '/analyse': '?game=1',
  '/analyse/past': `?fen=${encodeURIComponent('rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2')}`,
  '/insights/games': '?topic=all',
};
const PUZZLE = 'fork1,r2k4/8/8/3N4/8/8/P7/6K1 b - - 0 40,d8e8 d5c7 e8d7 c7a8,900,80,90,9,fork short,,\n';

/** Read from the page's own table, so that a new view is tried without being listed here. */
const views = () =>
  [...readFileSync(join(ROOT, 'web/src/shell/routes.ts'), 'utf8').matchAll(/^ {2}'(\/.*)': \(\)/gm)].map(
    ([, view]) => view,
  );

/** Stores something of each kind, with the id 1, and gives the address of every view. */
export async function everyView(page: Page, hindsight: Hindsight) {
  // The engine's lines would keep the network busy for half a minute.
  await page.addInitScript(() => (localStorage['analysis panels'] = 'why bar'));
  const file = (name: string, text: string) => {
    writeFileSync(join(hindsight.scratch, name), text);
    return join(hindsight.scratch, name);
  };
  const { freeQueen, foolsMate, scholarsMate } = BLUNDERS;
  await mined(hindsight, [foolsMate, scholarsMate, ...Array(18).fill(freeQueen)]);
  await hindsight.run(
    'repertoire',
    'import',
    file('Italian.pgn', '1. e4 e5 (1... c5 2. c3) 2. Nf3 Nc6 3. Bc4 *'),
  );
  await hindsight.run('puzzles', 'import', file('puzzles.csv', PUZZLE));
  await hindsight.run('import', file('new.pgn', `${justNow()}[White "${ME}"]\n\n${freeQueen.moves} 0-1`));
  await hindsight.api('POST', '/drills', {});
  await hindsight.api('POST', '/courses', { deck: 1 });
  await hindsight.api('POST', '/play/games', { choices: { instant: true } });
  await hindsight.api('POST', '/backups');
  await hindsight.idle();
  const [lesson] = await hindsight.api('GET', '/lessons');
  expect(views().length).toBeGreaterThan(30);
  return views().map(
    (view) =>
      view.replace(':id', '1').replace(':name', view.startsWith('/guide') ? 'start' : lesson.id) +
      (QUERIES[view] ?? ''),
  );
}
