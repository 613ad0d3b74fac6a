// Draws crates/play/assets/figures.svg into figures.png, from which `hindsight diagram` makes its PNG pictures.
//
//   node scripts/diagram-figures.mjs
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const { chromium } = createRequire(new URL('../web/', import.meta.url))('@playwright/test');
const asset = (name) => fileURLToPath(new URL(`../crates/play/assets/${name}`, import.meta.url));

const figures = readFileSync(asset('figures.svg'), 'utf8').match(/^<g id=.*/gm);
const cells = figures.map((figure) => `<svg width="45" height="45" display="block">${figure}</svg>`);

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
const page = await browser.newPage({
  viewport: { width: 45, height: 45 * cells.length },
  deviceScaleFactor: 2,
});
await page.setContent(`<body style="margin: 0">${cells.join('')}`);
await page.screenshot({ path: asset('figures.png'), omitBackground: true });
await browser.close();
