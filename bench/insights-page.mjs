// From a click on Insights until its first screen is painted, and until all of its charts are, in a real browser.
// `bench/run insights fill` makes the folder.
//
//   bench/run insights-page FOLDER
import { browserOptions, chromium, serve } from './common.mjs';

const [data] = process.argv.slice(2);
const ROUNDS = 9;

const { address, stop } = await serve(data);
const browser = await chromium().launch(browserOptions);
const page = await browser.newPage();

function report(what, times) {
  const sorted = times.map(Math.round).sort((one, other) => one - other);
  console.log(`${what}: median ${sorted[sorted.length >> 1]} ms, at most ${sorted.at(-1)} ms`);
}

async function fetchTime(route) {
  const started = performance.now();
  const reply = await fetch(`${address}/api${route}`);
  if (!reply.ok) throw new Error(await reply.text());
  await reply.json();
  return performance.now() - started;
}

async function openingTime(path, last) {
  await page.goto(`${address}/settings`);
  await page.getByRole('heading', { name: 'Settings' }).waitFor();
  // Settings has work of its own to finish, such as starting the engine.
  await page.waitForTimeout(1500);
  return page.evaluate(
    async ([href, last]) => {
      const started = performance.now();
      document.body.appendChild(Object.assign(document.createElement('a'), { href })).click();
      while (!document.querySelector(last)) await new Promise(requestAnimationFrame);
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
      return performance.now() - started;
    },
    [path, last],
  );
}

async function measure(what, time) {
  const times = [];
  while (times.length < ROUNDS) times.push(await time());
  report(what, times);
}

// The level is estimated once for the whole product, and then remembered.
report('The level', [await fetchTime('/level')]);
for (const route of ['/insights', '/insights/training']) await measure(route, () => fetchTime(route));
for (const path of ['/insights?last=500', '/insights?last=all']) {
  await measure(`The page ${path}`, () => openingTime(path, '[data-topic]'));
  await measure(`The page ${path}, with its details`, () =>
    openingTime(`${path}&details=open`, '[aria-label=Forecast]'),
  );
}

await browser.close();
await stop();
