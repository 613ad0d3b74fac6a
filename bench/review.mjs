// Through the server: how long the review of a 40-move game takes, and how long the opponents take to reply.
//
//   bench/run review [--engine builtin] [--games N] FILE
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { binary, serve } from './common.mjs';

const {
  values: { engine, games: wanted },
  positionals: [file],
} = parseArgs({
  allowPositionals: true,
  options: { engine: { type: 'string', default: 'automatic' }, games: { type: 'string', default: '10' } },
});

const data = mkdtempSync(join(tmpdir(), 'hindsight-'));
execFileSync(binary, ['--data', data, 'import', file, '--json']);
const { address, pid, stop } = await serve(data);

async function call(method, path, body) {
  const headers = { 'Content-Type': 'application/json' };
  const reply = await fetch(`${address}/api${path}`, { method, headers, body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

/** Of the server and its engines. Unlike the time on the clock, it holds on a busy machine. */
function cpuMilliseconds() {
  const engines = String(spawnSync('pgrep', ['-P', String(pid)]).stdout).match(/\d+/g) ?? [];
  const ticks = [pid, ...engines].flatMap((pid) =>
    readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13),
  );
  return 10 * ticks.reduce((sum, count) => sum + Number(count), 0);
}

async function timed(times, work) {
  const [cpu, started] = [cpuMilliseconds(), performance.now()];
  const result = await work();
  times.push({ clock: performance.now() - started, cpu: cpuMilliseconds() - cpu });
  return result;
}

function report(what, times) {
  const figures = ['clock', 'cpu'].map((kind) => {
    const sorted = times.map((time) => Math.round(time[kind])).sort((one, other) => one - other);
    return `${kind} median ${sorted[sorted.length >> 1]} ms, at most ${sorted.at(-1)} ms`;
  });
  console.log(`${what}, ${times.length} times: ${figures.join('; ')}`);
}

await call('PATCH', '/settings', { engine: { kind: engine } });
const { games } = await call('GET', '/games?limit=500');
const [reviews, times] = [[], []];
for (const { id } of games.filter(({ plies }) => plies >= 79 && plies <= 84).slice(0, Number(wanted)))
  reviews.push(await timed(times, () => call('POST', `/games/${id}/review`, {})));
report(`A review by ${reviews[0].engine}`, times);

// The whole request, with the write to disk, at the middle of each game.
for (const choices of [{ rating: 2400 }, { opponent: 'builtin', elo: 2400 }]) {
  const times = [];
  for (const { moves } of reviews) {
    let play = await call('POST', '/play/games', { choices: { opponent: 'friend' } });
    for (const { played } of moves.slice(0, 30))
      play = await call('POST', `/play/games/${play.id}/act`, {
        revision: play.revision,
        action: { move: played.uci },
      });
    const { fen } = (await call('GET', '/play')).unfinished[0];
    for (let round = 0; round < 5; round++) {
      const { id } = await call('POST', '/play/games', {
        choices: { ...choices, colour: 'black', instant: true },
        fen,
      });
      await timed(times, () => call('POST', `/play/games/${id}/reply`, { revision: 0 }));
    }
  }
  report(`A reply of ${JSON.stringify(choices)}`, times);
}

await stop();
rmSync(data, { recursive: true });
