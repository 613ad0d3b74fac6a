import { expect, test } from './support/hindsight';

test('? leads to the guide, whose links and pictures all work', async ({ page, hindsight }) => {
  await page.goto(`${hindsight.url}/train/endgames`);
  await page.getByRole('heading', { level: 1 }).waitFor();
  await page.keyboard.press('?');
  await page.getByRole('link', { name: 'Read about this page in the guide' }).click();
  await expect(page).toHaveURL(/guide\/endgames$/);
  await page.getByRole('link', { name: 'Guide', exact: true }).click();

  const [pages, anchors, wanted] = [new Set(['/guide/']), new Set<string>(), new Set<string>()];
  for (const path of pages) {
    await page.goto(hindsight.url + path);
    await expect(page.locator('article > *').first()).toBeVisible();
    const found = await page.locator('article').evaluate(async (article) => {
      await Promise.all([...article.querySelectorAll('img')].map((picture) => picture.decode()));
      const links = [...article.querySelectorAll('a')].filter((link) => !link.target);
      return {
        ids: [...article.querySelectorAll('[id]')].map(({ id }) => id),
        links: links.map(({ pathname, hash }) => ({ pathname, hash })),
      };
    });
    for (const id of found.ids) anchors.add(`${path}#${id}`);
    for (const { pathname, hash } of found.links) {
      pages.add(pathname);
      if (hash) wanted.add(pathname + hash);
    }
  }
  expect(pages.size).toBeGreaterThan(10);
  expect([...wanted].filter((link) => !anchors.has(link))).toEqual([]);
});

test('a failed download of Stockfish says why, and Quit asks and then stops the program', async ({
  page,
  hindsight,
}) => {
  await page.goto(`${hindsight.url}/settings`);
  await page.getByRole('button', { name: 'Get Stockfish' }).click();
  await expect(page.getByRole('region', { name: 'Engine and book' })).toContainText(
    'Stockfish was not installed',
  );

  await page.getByRole('button', { name: 'Quit Hindsight' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Quit' }).click();
  await expect(page.getByRole('heading', { name: 'Hindsight has stopped' })).toBeVisible();
  await expect
    .poll(() =>
      fetch(hindsight.url).then(
        () => 'answers',
        () => 'gone',
      ),
    )
    .toBe('gone');

  await hindsight.restart();
  await expect(page.getByRole('heading', { name: 'Settings' })).toBeVisible();
});
