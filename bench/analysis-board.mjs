// The analysis board's figures, measured in a real browser against the real program.
//
//   bench/run analysis-board speed GAMES.pgn
//   bench/run analysis-board copy FOLDER FILE.pgn...
//
// `copy` opens each game on the board, edits it and takes the edit back, and writes what was saved to a file of
// the same name in FOLDER, for `bench/run same-trees` to compare.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { Chess, makeUci } from '../web/node_modules/chessops/dist/esm/index.js';
import { browserOptions, chromium, serve } from './common.mjs';

const [task, ...inputs] = process.argv.slice(2);
const data = mkdtempSync(join(tmpdir(), 'hindsight-bench-'));
const { address: url, stop } = await serve(data);
const browser = await chromium().launch(browserOptions);
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });

async function api(path, body) {
  const sent = Buffer.isBuffer(body)
    ? { body }
    : { body: JSON.stringify(body), headers: { 'Content-Type': 'application/json' } };
  const reply = await fetch(`${url}/api${path}`, body && { method: 'POST', ...sent });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

const save = async (tree) =>
  (await api('/analyses', { name: 'Bench', tree, fen: tree.start, revision: 0 })).id;

async function showPanels(panels) {
  await page.goto(url);
  await page.evaluate((panels) => (localStorage['analysis panels'] = panels), panels);
}

function report(name, times) {
  const at = (share) =>
    times.toSorted((one, other) => one - other)[Math.ceil(share * times.length) - 1].toFixed(1);
  console.log(
    `${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, most ${at(1)} ms, of ${times.length}`,
  );
}

/** Lines of up to 40 random moves, each from a random earlier position. */
function generatedTree(size) {
  let seed = 1;
  const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
  const [nodes, moves] = [[{ number: 0, position: Chess.default() }], []];
  for (let node = nodes[0]; moves.length < size;) {
    const position = node.position.clone();
    const legal = [...position.allDests()].flatMap(([from, dests]) => [...dests].map((to) => ({ from, to })));
    const choices = legal.filter(({ from, to }) => !position.board.pawn.has(from) || (to >> 3) % 7 !== 0);
    if (choices.length > 0) {
      const move = pick(choices);
      position.play(move);
      moves.push({
        parent: node.number,
        uci: makeUci(move),
        comment: moves.length % 10 ? '' : 'A generated comment.',
      });
      nodes.push({ number: moves.length, position });
    }
    node = choices.length > 0 && moves.length % 40 ? nodes.at(-1) : pick(nodes);
  }
  return { tags: [], start: 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1', comment: '', moves };
}

/** From the key to the page's new layout, or to the first element that matches `awaited`. */
const timeKey = (key, awaited) =>
  page.evaluate(
    async ([key, awaited]) => {
      const start = performance.now();
      dispatchEvent(new KeyboardEvent('keydown', { key }));
      for (let turn = 0; turn < 10; turn++) await Promise.resolve();
      while (awaited && !document.querySelector(awaited)) await new Promise((done) => setTimeout(done, 2));
      document.body.getBoundingClientRect();
      const time = performance.now() - start;
      await new Promise(requestAnimationFrame);
      return { time, fen: document.querySelector('[data-fen]').dataset.fen };
    },
    [key, awaited],
  );

/** The processor time of the page's thread so far, which a busy computer does not inflate. */
const devTools = await page.context().newCDPSession(page);
await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
const workDone = async () =>
  1000 *
  (await devTools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;

async function speed(games) {
  await showPanels('');
  const id = await save(generatedTree(10_000));
  const [openings, openingWork, steps, stepWork] = [[], [], [], []];
  for (let run = 0; run < 5; run++) {
    await page.goto(`${url}/icon.svg`);
    const before = await workDone();
    await page.goto(`${url}/analyse?id=${id}&at=1`, { waitUntil: 'commit' });
    const shown = await page.waitForFunction(
      () => document.querySelector('.notation [aria-current=true]') && performance.now(),
    );
    openings.push(await shown.jsonValue());
    openingWork.push((await workDone()) - before);
  }
  report('Loading the page with 10,000 moves', openings);
  report('  the page’s processor time', openingWork);
  for (let step = 0, before; steps.length < 100; step++) {
    const work = await workDone();
    const { time, fen } = await timeKey(
      ['ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft', 'ArrowDown'][step % 5],
    );
    if (fen !== before) {
      steps.push(time);
      stepWork.push((await workDone()) - work);
    }
    before = fen;
  }
  report('A step in it', steps);
  report('  the page’s processor time, with painting', stepWork);

  await showPanels('dots');
  const [first, final] = [[], []];
  await page.goto(`${url}/analyse?id=${await save(await api('/pgn/games/0', readFileSync(games)))}`);
  await page.waitForSelector('.dots-and-pills[aria-busy=false]');
  while (first.length < 20 && (await page.getByLabel('A move forward').isEnabled())) {
    const start = performance.now();
    first.push((await timeKey('ArrowRight', '.dot, .dots-and-pills[aria-busy=false]')).time);
    await page.waitForFunction(() => document.querySelector('.dots-and-pills[aria-busy=false]'));
    final.push(performance.now() - start);
  }
  report('First dots', first);
  report('Final dots', final);
}

async function copy(folder, ...files) {
  mkdirSync(folder, { recursive: true });
  await showPanels('');
  for (const file of files) {
    const [bytes, texts] = [readFileSync(file), []];
    for (const index of (await api('/pgn/games', bytes)).games.keys()) {
      const id = await save(await api(`/pgn/games/${index}`, bytes));
      const saved = page.waitForResponse((reply) => reply.request().method() === 'PUT' && reply.ok());
      await page.evaluate(async (id) => {
        const old = document.querySelector('.notation');
        history.pushState(null, '', `/analyse?id=${id}`);
        dispatchEvent(new PopStateEvent('popstate'));
        while ([old, null].includes(document.querySelector('.notation')))
          await new Promise((done) => setTimeout(done));
        // Saving its tags as they are sends the whole tree back.
        dispatchEvent(new KeyboardEvent('keydown', { key: '.' }));
        await new Promise((done) => setTimeout(done));
        [...document.querySelectorAll('dialog button')]
          .find(({ textContent }) => /Name and/.test(textContent))
          .click();
        await new Promise((done) => setTimeout(done));
        document.querySelector('dialog form').requestSubmit();
      }, id);
      await saved;
      texts.push((await api('/pgn/write', (await api(`/analyses/${id}`)).tree)).pgn);
    }
    writeFileSync(join(folder, basename(file)), texts.join(''));
  }
}

try {
  await { speed, copy }[task](...inputs);
} finally {
  await browser.close();
  await stop();
  rmSync(data, { recursive: true });
}
