// The time from a tap on the phone's icon to a card on the board: offline, in a browser that has just started, at a quarter
// of the processor's speed.
//
//   bench/run pocket-opening DATA
//
// DATA is a data folder with mined games; a copy of it is used.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { browserOptions, chromium, serve } from './common.mjs';

const RUNS = 5;
const [source] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'hindsight-'));
cpSync(source, join(scratch, 'data'), { recursive: true });
process.env.HINDSIGHT_PHONE_INTERFACE = '127.0.0.1';
const { api, stop } = await serve(join(scratch, 'data'));
await api('/settings', { background: { cpu_percent: 100 } }, 'PATCH');
const { invitations } = await api('/phones', { is_on: true }, 'PUT');
const link = invitations[0].link.replace('127.0.0.1', 'hindsight.test');

async function onThePhone(work) {
  const args = ['--no-proxy-server', '--host-resolver-rules=MAP *.test 127.0.0.1'];
  const options = { args, ...browserOptions, viewport: { width: 390, height: 720 } };
  const context = await chromium().launchPersistentContext(join(scratch, 'phone'), options);
  await work(context.pages()[0], context);
  await context.close();
}

await onThePhone(async (page) => {
  await page.goto(link);
  await page.getByText('Up to date with your computer.').waitFor({ timeout: 0 });
});
await stop();
for (let run = 0; run < RUNS; run += 1) {
  await onThePhone(async (page, context) => {
    await (await context.newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: 4 });
    await page.goto(link, { waitUntil: 'commit' });
    const ready = await page.waitForFunction(
      () => document.querySelector('[data-fen] piece') && performance.now(),
    );
    console.log(`${(await ready.jsonValue()).toFixed(0)} ms`);
  });
}
rmSync(scratch, { recursive: true });
