import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './support/hindsight';
import { everyView } from './support/views';

const JARGON = /\b(mined|mining|motifs?|unroll\w*|lead-in|open cards|DTZ|deficit|Dots|Hires)\b|±\d/i;

const LOOKS = [
  { colorScheme: 'light', width: 1280, height: 800 },
  { colorScheme: 'dark', width: 375, height: 740 },
] as const;

for (const { colorScheme, ...viewport } of LOOKS) {
  test(`no view has a serious fault for axe, uses the program’s own words, or is wider than the window: ${colorScheme}, ${viewport.width}`, async ({
    page,
    hindsight,
  }) => {
    test.slow();
    const views = await everyView(page, hindsight);
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });

    for (const view of views) {
      await page.goto(hindsight.url + view, { waitUntil: 'networkidle' });
      await expect(page.locator('main .spinner')).toHaveCount(0);
      const text = await page.locator('main').innerText();
      const mayNameHires = ['/settings', '/train/import'].includes(view);
      expect.soft(JARGON.exec(mayNameHires ? text.replaceAll('Hires', '') : text)?.[0], view).toBeUndefined();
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
