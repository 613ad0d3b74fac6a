// From choosing a file to the first card on the board, in a real browser, and the server's memory while it mines.
//
//   bench/run first-card [--engine builtin] [--mine SECONDS] FILE...
//
// Each file is one player's export, so that the page need not ask whose games they are.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { browserOptions, chromium, serve } from './common.mjs';

const {
  values: { engine, mine },
  positionals: files,
} = parseArgs({
  allowPositionals: true,
  options: { engine: { type: 'string', default: 'automatic' }, mine: { type: 'string', default: '0' } },
});

/** A person takes at least this long to find their file. */
const LOOKING_FOR_THE_FILE_MS = 3000;

const browser = await chromium().launch(browserOptions);
for (const file of files) {
  const data = mkdtempSync(join(tmpdir(), 'hindsight-'));
  const { address, pid, stop } = await serve(data);
  const page = await browser.newPage();
  await page.request.patch(`${address}/api/settings`, { data: { engine: { kind: engine } } });
  await page.goto(address);
  await setTimeout(LOOKING_FOR_THE_FILE_MS);

  const started = performance.now();
  await page.locator('input[type=file]').first().setInputFiles(file);
  await page.waitForFunction(() =>
    /to move/.test(document.querySelector('main [role=status] h2')?.textContent),
  );
  const seconds = (performance.now() - started) / 1000;

  await setTimeout(1000 * Number(mine));
  const kilobytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1];
  console.log(
    `${basename(file)}: first card in ${seconds.toFixed(2)} s, peak ${Math.round(kilobytes / 1024)} MB`,
  );
  await page.close();
  await stop();
  rmSync(data, { recursive: true });
}
await browser.close();
