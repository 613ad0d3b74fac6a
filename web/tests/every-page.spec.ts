import AxeBuilder from '@axe-core/playwright';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BLUNDERS, justNow, ME, mined } from './support/games';
import { expect, type Hindsight, ROOT, test } from './support/hindsight';

const LOOKS = [
  { colorScheme: 'light', width: 1280, height: 800 },
  { colorScheme: 'dark', width: 375, height: 740 },
] as const;
const QUERIES = {
  '/analyse': '?game=1',
  '/analyse/past': `?fen=${encodeURIComponent('rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2')}`,
  '/insights/games': '?topic=all',
};
const PUZZLE = 'fork1,r2k4/8/8/3N4/8/8/P7/6K1 b - - 0 40,d8e8 d5c7 e8d7 c7a8,900,80,90,9,fork short,,\n';

/** Read from the page's own table, so that a new view is tried without being listed here. */
const views = () =>
  [...readFileSync(join(ROOT, 'web/src/shell/routes.ts'), 'utf8').matchAll(/^ {2}'(\/.*)':/gm)].map(
    ([, view]) => view,
  );

/** Something of each kind, with the id 1. */
async function furnish(hindsight: Hindsight) {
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
  return (await hindsight.api('GET', '/lessons'))[0].id;
}

for (const { colorScheme, ...viewport } of LOOKS) {
  test(`no view has a serious fault for axe, or is wider than the window: ${colorScheme}, ${viewport.width}`, async ({
    page,
    hindsight,
  }) => {
    test.slow();
    const lesson = await furnish(hindsight);
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    expect(views().length).toBeGreaterThan(30);

    for (const view of views()) {
      await page.goto(
        hindsight.url + view.replace(':id', '1').replace(':name', lesson) + (QUERIES[view] ?? ''),
        { waitUntil: 'networkidle' },
      );
      await expect(page.locator('main .spinner')).toHaveCount(0);
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      const faults = violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .map(({ id, nodes }) => `${id} (${nodes.length}): ${nodes[0].html} ${nodes[0].failureSummary}`);
      expect.soft(faults, view).toEqual([]);
      expect
        .soft(await page.evaluate(() => document.documentElement.scrollWidth), view)
        .toBeLessThanOrEqual(viewport.width);
    }
  });
}
