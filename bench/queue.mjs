// The requests of a drill over one deck of 20,000 cards, a tenth of them due. Any files of games are imported, and are being
// mined on every core meanwhile.
//
//   bench/run queue [FILE...]
//
// The cards are copies of one confirmed card, made in SQL (by python3), so that no engine's time is counted.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { binary, report, serve, timed } from './common.mjs';

const CARDS = 20_000;
const DRILLS = 20;
const ANSWERS = 10;
const files = process.argv.slice(2);

const data = mkdtempSync(join(tmpdir(), 'hindsight-'));
const run = (...words) => execFileSync(binary, ['--data', data, ...words], { stdio: 'pipe' });
writeFileSync(join(data, 'game.pgn'), '[White "Me"]\n[Black "Rival"]\n\n1. e4 e5 2. Nf3 Qg5 3. a3 *');
run('import', join(data, 'game.pgn'));
run('mine', '--player', 'Me');
run('export', 'cards', '--format', 'jsonl');
const copies = `
  CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < ${CARDS}) SELECT i FROM n;
  INSERT INTO games (id, packed) SELECT i, packed FROM n, games;
  INSERT INTO cards (id, kind, position, colour, motifs, games, loss, level, stronger_find_rate, due_day, created_at)
    SELECT i, kind, hex(randomblob(30)), colour, motifs, 1, 0.1 + i % 97 / 200.0, level, i % 89 / 89.0,
           iif(i % 10 = 0, i % 100, NULL), created_at FROM n, cards;
  INSERT INTO mistakes (game, card, ply, colour, move_number, fen, verdict, motifs, in_book, phase, pass, habit)
    SELECT i, i, ply, colour, move_number, fen, verdict, motifs, in_book, phase, pass, habit FROM n, mistakes;
  INSERT INTO solutions (card, step, way, position, effort) SELECT i, step, way, position, effort FROM n, solutions;
  INSERT INTO deck_cards (deck, card) SELECT 1, i FROM n;`;
const execute = 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])';
execFileSync('python3', ['-c', execute, join(data, 'library.sqlite'), copies]);

if (files.length > 0) run('import', ...files);

const { api, stop } = await serve(data);
const mining = files.length > 0 && (await api('/mining', { recipe: { players: 'everyone', last: null } }));
const mined = async () => (await api(`/jobs/${mining.job}`)).progress.done;
while (mining && (await mined()) === 0) await setTimeout(200);
const times = { start: [], answer: [], 'next card': [], end: [], today: [] };
for (let round = 0; round < DRILLS; round += 1) {
  let drill = await timed(times.start, () =>
    api('/drills', { filter: round % 2 ? {} : { deck: 1 }, order: 'due' }),
  );
  const send = (route, body) => api(`/drills/${drill.id}/${route}`, { revision: drill.revision, ...body });
  drill = await timed(times['next card'], () => send('deal'));
  for (let card = 0; card < ANSWERS; card += 1) {
    drill = await timed(times.answer, () => send('answer', { move: 'f3g5' }));
    drill = await timed(times['next card'], () => send('act', { action: 'next' }));
  }
  await timed(times.end, () => send('end'));
  await timed(times.today, () => api('/today'));
}
Object.entries(times).forEach(([what, times]) => report(what, times));
report('all but today', [times.start, times.answer, times['next card'], times.end].flat());
if (mining) console.log(`${(await api('/today')).games} games, ${await mined()} of them mined meanwhile`);
await stop();
rmSync(data, { recursive: true });
