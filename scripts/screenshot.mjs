// Makes the manual's pictures from the sample games: node scripts/screenshot.mjs target/release/hindsight
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const LAPTOP = { width: 1100, height: 680 };
const PHONE = { width: 390, height: 720 };
/** The pictures are built into the program, so they are kept small. */
const MAX_BYTES = 120_000;

// No picture needs a site, so one that knows nothing stands in for all of them.
const sites = createServer((_, response) => response.writeHead(404).end()).listen(0, '127.0.0.1');
await once(sites, 'listening');
const standIn = `http://127.0.0.1:${sites.address().port}`;
const env = {
  ...process.env,
  HINDSIGHT_LICHESS_URL: standIn,
  HINDSIGHT_CHESSCOM_URL: standIn,
  HINDSIGHT_TABLEBASE_URL: standIn,
};

const { chromium } = createRequire(new URL('../web/', import.meta.url))('@playwright/test');
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
const page = await browser.newPage({ viewport: LAPTOP });
const data = mkdtempSync(join(tmpdir(), 'hindsight-'));
const server = spawn(process.argv[2], ['--data', data, 'serve', '--no-open', '--port', '0'], { env });
const address = String(await once(server.stdout, 'data')).trim();

const get = async (route) => (await page.request.get(`${address}/api/${route}`)).json();
const post = async (route, data) => (await page.request.post(`${address}/api/${route}`, { data })).json();
const button = (name) => page.getByRole('button', { name });

async function open(path, viewport = LAPTOP) {
  await page.setViewportSize(viewport);
  await page.goto(address + path);
}

async function photograph(name) {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(3000);
  const picture = await page.screenshot({
    path: join(import.meta.dirname, `../docs/guide/pictures/${name}.png`),
  });
  if (picture.length > MAX_BYTES) {
    console.error(`${name}.png has ${picture.length} bytes, and may have ${MAX_BYTES}.`);
    process.exitCode = 1;
  }
}

try {
  await open('/');
  await photograph('welcome');

  const { job } = await post('samples');
  while ((await get(`jobs/${job}`)).state === 'running') await page.waitForTimeout(200);
  await open('/');
  await photograph('today');

  const drill = await post('drills', { order: 'priority', filter: { habit: 'allowed_tactic' } });
  await open(`/train/drills/${drill.id}`, PHONE);
  await button('Show the answer').waitFor();
  await photograph('card-phone');
  await page.setViewportSize(LAPTOP);
  await button('Show the answer').click();
  await button('Next').waitFor();
  await page.keyboard.press('m');
  await photograph('drill');

  await open('/train/endgames', PHONE);
  await photograph('endgames-phone');

  await open('/play');
  await photograph('play');

  await post('games/1/review', {});
  await open('/games/1/review');
  await button('I had Black').click();
  await page.waitForTimeout(1000);
  await button('First mistake').click();
  await page.setViewportSize(PHONE);
  await photograph('review-phone');

  await page.emulateMedia({ colorScheme: 'dark' });
  await page.evaluate(() => (localStorage['analysis panels'] = 'bar engine people'));
  await open('/analyse?moves=e2e4-e7e5-g1f3-b8c6-f1c4-g8f6-f3g5-d7d5-e4d5');
  await photograph('analysis');
} finally {
  await browser.close();
  sites.close();
  server.kill();
  await once(server, 'exit');
  rmSync(data, { recursive: true });
}
