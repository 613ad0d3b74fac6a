// A week's pocket: its size on the wire, the processor time that it takes, and whether its verdicts are the desk's.
//
//   bench/run pocket DATA [--cards]
//
// DATA is a data folder with mined games, and perhaps puzzles and repertoires; a copy of it is used. Confirm its cards first,
// with `export cards`, so that their time is not counted. `--cards` takes over 200 cards and no exercises, in place of a usual week.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { report, serve, timed } from './common.mjs';

const COMPARED = 200;
const [source, isCardsOnly] = process.argv.slice(2);
const data = mkdtempSync(join(tmpdir(), 'hindsight-'));
cpSync(source, data, { recursive: true });
const { api, stop, pid } = await serve(data);
const drill = isCardsOnly ? { minutes: 0, new_per_day: 40 } : {};
await api(
  '/settings',
  { background: { cpu_percent: 100 }, drill: { ...drill, quiet_positions: false } },
  'PATCH',
);

if (isCardsOnly) await api('/plan', { topic: 'habit:positional' }, 'PUT');

/** Exercises are made one by one, so the week is full once it has stopped growing. */
async function full() {
  for (let held = [], still = 0; still < 3; await setTimeout(10_000)) {
    const { scripts, is_complete } = await api('/pocket', { held });
    still = is_complete && Object.keys(scripts).length === 0 ? still + 1 : 0;
    held = [...held, ...Object.keys(scripts)];
  }
}

await full();
const ps = String(execFileSync('ps', ['S', '-o', 'times=', '--pid', pid, '--ppid', pid]));
const seconds = ps
  .trim()
  .split(/\s+/)
  .reduce((sum, time) => sum + Number(time), 0);
const filling = [];
const pocket = await timed(filling, () => api('/pocket', {}));
const showings = pocket.days.flatMap(({ showings }) => showings);
const [cards, exercises] = [
  Object.keys(pocket.cards).length,
  showings.filter(({ exercise }) => exercise).length,
];
const json = JSON.stringify(pocket);
console.log(
  `${pocket.days.length} days: ${showings.length} showings, ${cards} cards, ${exercises} exercises`,
);
console.log(
  `${(gzipSync(json).length / 1e6).toFixed(2)} MB on the wire, ${(json.length / 1e6).toFixed(1)} MB stored`,
);
console.log(`${(seconds / (cards + exercises)).toFixed(2)} s of processor time for each, with the engines'`);
report('the request for it', filling);

const answers = [];
let [compared, differing] = [0, 0];
const alone = Object.entries(pocket.cards).filter(([, { name }]) => name.kind !== 'play_repertoire');
for (const [card, { repeat }] of alone.slice(0, COMPARED)) {
  const { steps, scenes, moves } = pocket.scripts[repeat];
  for (const [move, { to }] of Object.entries(moves[steps[0].moves])) {
    const { id } = await api('/drills', { cards: [Number(card)] });
    const { revision } = await api(`/drills/${id}/deal`, {});
    const { turn } = await timed(answers, () => api(`/drills/${id}/answer`, { revision, move }));
    const [desk, phone] = [turn.scene.message, scenes[steps[to].scene].message];
    compared += 1;
    if ((desk.tone === 'bad') !== (phone.tone === 'bad'))
      console.log(++differing, card, move, desk.title, phone.title);
  }
}
console.log(
  `${differing} of ${compared} verdicts differ from the desk's, over ${Math.min(COMPARED, alone.length)} cards`,
);
report('an answer at the desk', answers);
await stop();
rmSync(data, { recursive: true });
