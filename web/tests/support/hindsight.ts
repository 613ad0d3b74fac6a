import { test as base, expect } from '@playwright/test';
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { Sites } from './sites';

export const ROOT = resolve(import.meta.dirname, '../../..');
const BINARY = process.env.HINDSIGHT_BIN ?? join(ROOT, 'target/debug/hindsight');

/** The real program, on a data folder of its own. */
export class Hindsight {
  readonly scratch = mkdtempSync(join(tmpdir(), 'hindsight-'));
  /** They stand in for both sites in every test, so that none can reach the real ones. */
  readonly sites = new Sites();
  url = '';
  /** For the next start, and for commands. */
  env: Record<string, string> = {
    HINDSIGHT_DATA: join(this.scratch, 'data'),
    HINDSIGHT_PHONE_INTERFACE: '127.0.0.1',
  };
  #server?: ChildProcess;

  /** Keeps its port when it is started again, so that an open page carries on. */
  async start(...flags: string[]) {
    const port = this.url ? new URL(this.url).port : '0';
    const server = spawn(BINARY, ['serve', '--no-open', '--port', port, ...flags], {
      env: { ...process.env, ...this.env },
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    this.#server = server;
    const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
    this.url = (await lines.next()).value;
    return lines;
  }

  /** Starts again with `--listen`, and gives the link for other devices. */
  async listen() {
    await this.kill();
    const lines = await this.start('--listen', '127.0.0.1');
    for await (const line of lines) if (line.includes('?token=')) return line;
    throw new Error('no link was shown');
  }

  async kill() {
    if (this.#server?.kill('SIGKILL')) await once(this.#server, 'exit');
  }

  async restart({ daysAhead = 0 } = {}) {
    await this.kill();
    this.env.HINDSIGHT_DAYS_AHEAD = String(daysAhead);
    await this.start();
  }

  async run(...args: string[]) {
    return (await promisify(execFile)(BINARY, args, { env: { ...process.env, ...this.env } })).stdout;
  }

  async api(method: string, path: string, body?: unknown) {
    const headers = { 'Content-Type': 'application/json' };
    const reply = await fetch(`${this.url}/api${path}`, { method, headers, body: JSON.stringify(body) });
    const text = await reply.text();
    expect(reply.ok, text).toBe(true);
    return text && JSON.parse(text);
  }

  async idle() {
    await expect
      .poll(async () => (await this.api('GET', '/activity')).jobs, { timeout: 120_000 })
      .toEqual([]);
  }
}

/** Every test has a running Hindsight, and fails if the page throws or breaks its content security policy. */
export const test = base.extend<{ hindsight: Hindsight }>({
  hindsight: async ({ page }, use) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
    );
    const hindsight = new Hindsight();
    await hindsight.sites.start();
    hindsight.env.HINDSIGHT_LICHESS_URL = hindsight.env.HINDSIGHT_CHESSCOM_URL = hindsight.sites.url;
    hindsight.env.HINDSIGHT_TABLEBASE_URL = hindsight.env.HINDSIGHT_GITHUB_URL = hindsight.sites.url;
    await hindsight.start();
    await use(hindsight);
    hindsight.sites.stop();
    await hindsight.kill();
    rmSync(hindsight.scratch, { recursive: true, force: true, maxRetries: 3 });
    expect(faults).toEqual([]);
  },
});

export { expect };
