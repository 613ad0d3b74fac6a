// What the JavaScript benchmarks share: the program, its server, a browser, and the time that is waited and used.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

export const binary = process.env.HINDSIGHT;
export const browserOptions = { executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' };

/** It is loaded only by the benchmarks that need a browser. */
export const chromium = () => createRequire(new URL('../web/', import.meta.url))('@playwright/test').chromium;

let server;

/** Hindsight's processor time so far: the server's, or that of the commands which have ended. */
function processorMs() {
  const fields = readFileSync(`/proc/${server?.pid ?? 'self'}/stat`, 'utf8')
    .split(') ')[1]
    .split(' ');
  const [user, system] = fields.slice(server ? 11 : 13).map(Number);
  return 10 * (user + system);
}

export async function timed(times, work) {
  const [used, started] = [processorMs(), performance.now()];
  const result = await work();
  times.push({ waited: performance.now() - started, used: processorMs() - used });
  return result;
}

export function report(what, times) {
  const sorted = times.map(({ waited }) => waited).toSorted((one, other) => one - other);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(0);
  const used = (times.reduce((sum, { used }) => sum + used, 0) / times.length).toFixed(0);
  console.log(
    `${what}: median ${at(0.5)} ms, 95% ${at(0.95)} ms, 99% ${at(0.99)} ms, mean processor time ${used} ms`,
  );
}

export async function serve(data) {
  server = spawn(binary, ['--data', data, 'serve', '--no-open', '--port', '0'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  // A benchmark that fails must leave no server behind.
  process.once('exit', () => server.kill());
  const address = String(await once(server.stdout, 'data')).trim();
  async function api(path, body, method = 'POST') {
    const post = body && {
      method,
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    };
    const reply = await fetch(`${address}/api${path}`, post);
    if (!reply.ok) throw new Error(await reply.text());
    return reply.status === 204 ? undefined : reply.json();
  }

  async function stop() {
    server.kill();
    await once(server, 'exit');
  }
  return { address, api, stop, pid: server.pid };
}
