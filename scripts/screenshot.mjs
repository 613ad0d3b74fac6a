// Makes docs/drill.png from the sample games: node scripts/screenshot.mjs target/release/hindsight
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const { chromium } = createRequire(new URL('../web/', import.meta.url))('@playwright/test');
const data = mkdtempSync(join(tmpdir(), 'hindsight-'));
const server = spawn(process.argv[2], ['--data', data, 'serve', '--no-open', '--port', '0']);
const address = String(await once(server.stdout, 'data')).trim();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
const page = await browser.newPage({ viewport: { width: 1280, height: 780 } });

const post = async (route, data) => (await page.request.post(`${address}/api/${route}`, { data })).json();
const { job } = await post('samples');
while ((await (await page.request.get(`${address}/api/jobs/${job}`)).json()).state === 'running') {
  await page.waitForTimeout(200);
}
const drill = await post('drills', { order: 'priority' });
await page.goto(`${address}/train/drills/${drill.id}`);
await page.getByRole('button', { name: 'Show the answer' }).click();
await page.getByRole('button', { name: 'Game move' }).click();
await page.getByRole('button', { name: 'Answer', exact: true }).waitFor();
await page.mouse.move(0, 0);
await page.waitForTimeout(3000);
await page.screenshot({ path: join(import.meta.dirname, '../docs/drill.png') });

await browser.close();
server.kill();
await once(server, 'exit');
rmSync(data, { recursive: true });
