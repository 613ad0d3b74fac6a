// Importing a generated repertoire of 20,000 moves, and answering moves in a drill over it.
//
//   bench/run repertoire [GAMES]
//
// With a file of one player's games, those are imported first, and the repertoire is weighed by them.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Chess } from '../web/node_modules/chessops/dist/esm/chess.js';
import { makeSan } from '../web/node_modules/chessops/dist/esm/san.js';
import { binary, report, serve, timed } from './common.mjs';

const MOVES = 20_000;
const CHAPTERS = 20;
const LONGEST_LINE = 30;
const IMPORTS = 3;
const ANSWERS = 100;
const [games] = process.argv.slice(2);

let seed = 1;
const draw = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;

/** A new move from the node, if it has one left. Promotions are left out. */
function grow(node) {
  const legal = [...node.position.allDests()].flatMap(([from, squares]) =>
    [...squares].map((to) => ({ from, to })),
  );
  const promotes = ({ from, to }) => node.position.board.pawn.has(from) && (to < 8 || to >= 56);
  const fresh = legal.filter(
    (move) => !promotes(move) && node.children.every(({ san }) => san !== makeSan(node.position, move)),
  );
  if (fresh.length === 0) return undefined;
  const [move, position] = [fresh[draw(fresh.length)], node.position.clone()];
  position.play(move);
  const child = { position, san: makeSan(node.position, move), ply: node.ply + 1, children: [] };
  node.children.push(child);
  return child;
}

/** White has one move in each position, Black many, and every tenth move a comment. */
function chapter(size) {
  const root = { position: Chess.default(), ply: 0, children: [] };
  const forks = [];
  for (let moves = 0, node = root; moves < size;) {
    const next =
      node.ply < LONGEST_LINE && (node.ply % 2 === 0 || forks.length < 4 || draw(6) > 0) && grow(node);
    if (next) moves += 1;
    if (next && next.ply % 2 === 1) forks.push(next);
    node = next || forks[draw(forks.length)];
  }
  const word = ({ ply, san }) =>
    `${Math.ceil(ply / 2)}${ply % 2 ? '.' : '...'} ${san}${draw(10) ? '' : ' { A plan. [%cal Ge2e4] }'}`;
  const line = ([first, ...others]) =>
    first
      ? [word(first), ...others.map((other) => `(${line([other])})`), line(first.children)].join(' ')
      : '';
  return `[Event "Generated"]\n[Orientation "white"]\n\n${line(root.children)} *\n\n`;
}

const scratch = mkdtempSync(join(tmpdir(), 'hindsight-'));
const file = join(scratch, 'generated.pgn');
writeFileSync(file, Array.from({ length: CHAPTERS }, () => chapter(MOVES / CHAPTERS)).join(''));

const imports = [];
let data;
for (let round = 0; round < IMPORTS; round += 1) {
  data = join(scratch, `data-${round}`);
  const run = (...words) => execFileSync(binary, ['--data', data, ...words, '--json'], { stdio: 'pipe' });
  if (games) run('import', games);
  const { moves, cards } = JSON.parse(await timed(imports, () => run('repertoire', 'import', file)));
  if (round === 0) console.log(`${moves} moves, ${cards} cards`);
}
report('import', imports);

const { api, stop } = await serve(data);

// A new line is shown before it is asked, which tells the answers.
const [answers, deals, gaps] = [[], [], []];
let drill = await api('/drills', { filter: { repertoire: 1 }, order: 'due', new_cards: 1000 });
const send = (route, body) => api(`/drills/${drill.id}/${route}`, { revision: drill.revision, ...body });
drill = await timed(deals, () => send('deal'));
for (let shown = []; answers.length < ANSWERS;) {
  const { scene, source } = drill.turn;
  if (scene.asking) drill = await timed(answers, () => send('answer', { move: shown[scene.moves.length] }));
  else if (source) drill = await timed(deals, () => send('act', { action: 'next' }));
  else [shown, drill] = [scene.moves, await send('act', { action: scene.actions[0].action })];
}
report('answer', answers);
report('next line', deals);
for (let round = 0; round < IMPORTS; round += 1) await timed(gaps, () => api('/repertoires/1/gaps'));
report('gaps', gaps);
const edits = [];
const line = { start: 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1', moves: ['e2e4'] };
for (let round = 0; round < 10; round += 1)
  await timed(edits, () => api('/repertoires/1/edits', { kind: 'comment', line, comment: `Note ${round}` }));
report('an edit of a comment', edits);

await stop();
rmSync(scratch, { recursive: true });
