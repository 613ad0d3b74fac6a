// How long a verdict and the opponent's reply take with tables: every ending of the course that they cover is played
// to its end over HTTP, and each answer is timed from the request to the whole reply, its write to the disk included.
//
//   bench/run endings SYZYGY_FOLDER
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { serve } from './common.mjs';

const [folder] = process.argv.slice(2);
const data = mkdtempSync(join(tmpdir(), 'hindsight-'));
const { address, pid, stop } = await serve(data);

async function api(method, path, body) {
  const headers = { 'Content-Type': 'application/json' };
  const reply = await fetch(`${address}/api${path}`, { method, headers, body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
  return reply.json();
}

/** The processor time of the server's threads so far, in milliseconds. Other work on the computer hardly changes it. */
function processorTime() {
  const nanoseconds = (thread) => parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8'));
  return readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + nanoseconds(thread), 0) / 1e6;
}

function spread(times) {
  const sorted = times.toSorted((one, other) => one - other);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(1);
  return `median ${at(0.5)} ms, 99% ${at(0.99)} ms, longest ${at(1)} ms`;
}

async function play({ title }, times) {
  const { id } = await api('POST', '/endgames/course', { endings: [title] });
  let drill = await api('POST', `/drills/${id}/deal`);
  while (drill.turn.scene.asking) {
    const { start, moves } = drill.turn.scene;
    const [best] = (await api('POST', '/panels/tablebase', { start, moves })).moves;
    const [used, started] = [processorTime(), performance.now()];
    drill = await api('POST', `/drills/${id}/answer`, { revision: drill.revision, move: best.uci });
    times.push({ waited: performance.now() - started, used: processorTime() - used });
    if (drill.turn.scene.message.tone === 'bad')
      throw new Error(`${title}: ${drill.turn.scene.message.title}`);
  }
}

try {
  await api('PATCH', '/settings', { endgames: { folders: [resolve(folder)] } });
  const { complete_to } = await api('GET', '/tablebase');
  const endings = (await api('GET', '/endgames')).course
    .flatMap((theme) => theme.endings)
    .filter(({ fen }) => fen.split(' ')[0].match(/[a-z]/gi).length <= complete_to);
  for (const goal of ['win', 'draw']) {
    const [chosen, times] = [endings.filter((ending) => ending.goal === goal), []];
    for (const ending of chosen) await play(ending, times);
    console.log(`${goal}: ${chosen.length} endings, ${times.length} moves`);
    console.log(`  waited:    ${spread(times.map(({ waited }) => waited))}`);
    console.log(`  processor: ${spread(times.map(({ used }) => used))}`);
  }
} finally {
  await stop();
  rmSync(data, { recursive: true });
}
