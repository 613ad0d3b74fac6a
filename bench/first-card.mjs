// From choosing a file to the first card on the board, in a real browser, and the server's memory while it mines.
//
//   node bench/first-card.mjs target/release/hindsight [--engine builtin] [--mine SECONDS] FILE...
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';

const { chromium } = createRequire(new URL('../web/', import.meta.url))('@playwright/test');
const {
  values: { engine, mine },
  positionals: [binary, ...files],
} = parseArgs({
  allowPositionals: true,
  options: { engine: { type: 'string', default: 'automatic' }, mine: { type: 'string', default: '0' } },
});

/** A person takes at least this long to find their file. */
const LOOKING_FOR_THE_FILE_MS = 3000;

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
for (const file of files) {
  const data = mkdtempSync(join(tmpdir(), 'hindsight-'));
  const server = spawn(binary, ['--data', data, 'serve', '--no-open', '--port', '0']);
  const address = String(await once(server.stdout, 'data')).trim();
  const page = await browser.newPage();
  await page.request.patch(`${address}/api/settings`, { data: { engine: { kind: engine } } });
  await page.goto(address);
  await setTimeout(LOOKING_FOR_THE_FILE_MS);

  const started = performance.now();
  await page.locator('input[type=file]').first().setInputFiles(file);
  await page.waitForFunction(() => /to move/.test(document.querySelector('main [role=status] h2')?.textContent));
  const seconds = (performance.now() - started) / 1000;

  await setTimeout(1000 * Number(mine));
  const kilobytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))[1];
  console.log(`${basename(file)}: first card in ${seconds.toFixed(2)} s, peak ${Math.round(kilobytes / 1024)} MB`);
  await page.close();
  server.kill();
  await once(server, 'exit');
  rmSync(data, { recursive: true });
}
await browser.close();
