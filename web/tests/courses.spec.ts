import type { Page } from '@playwright/test';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ready, typeMove } from './support/board';
import { ADMIN_TOKEN, BrainMaster, KEY, STUDENT } from './support/brainmaster';
import { expect, type Hindsight, test as base } from './support/hindsight';

const LINES = '1. e4 e6 (1... c6 2. d4 d5 3. Nc3 dxe4 4. Nxe4) 2. d4 {Take the centre.} d5 3. e5 *';

const test = base.extend<{ service: BrainMaster }>({
  service: async ({ hindsight }, use) => {
    const service = new BrainMaster();
    await service.start();
    await hindsight.api('PATCH', '/settings', { drill: { rights_to_close: 1 } });
    await use(service);
    service.stop();
  },
});

const says = (page: Page, title: string | RegExp) =>
  expect(page.getByRole('heading', { name: title })).toBeVisible();
const press = (page: Page, name: string) => page.getByRole('button', { name }).click();

async function makeCourse(page: Page, hindsight: Hindsight) {
  await page.goto(`${hindsight.url}/train`);
  await page.getByRole('link', { name: 'Courses' }).click();
  await press(page, 'New course');
  await page
    .getByLabel('PGN file')
    .setInputFiles({ name: 'Mine.pgn', mimeType: 'text/plain', buffer: Buffer.from(LINES) });
  await page.getByRole('radio', { name: 'White' }).check();
  await press(page, 'Make the course');
  await says(page, '0 of 2 lessons done');
}

async function solve(page: Page, ...moves: string[]) {
  for (const move of moves) {
    await typeMove(page, move);
    await press(page, 'Next card');
  }
}

/** The first lesson: a right answer, a hint, a wrong answer, and then the two misses again. */
async function playFirstLesson(page: Page) {
  await solve(page, 'e4');
  await ready(page);
  await press(page, 'Hint');
  await expect(page.getByText('Move your pawn on d2.')).toBeVisible();
  await typeMove(page, 'd4');
  await expect(page.getByText('Take the centre.')).toBeVisible();
  await press(page, 'Next card');
  await typeMove(page, 'a3');
  await says(page, 'a3 isn’t it');
  await press(page, 'Try again');
  await solve(page, 'e5', 'd4', 'e5');
  await says(page, '1 of 3 positions at the first try');
}

test('a PGN becomes a course that is studied in order, with no word of a service', async ({
  page,
  hindsight,
}) => {
  await hindsight.api('PATCH', '/settings', { drill: { rights_to_close: 1 } });
  await makeCourse(page, hindsight);
  await says(page, '1. French Defense');
  await expect(page.getByText('BrainMaster')).toHaveCount(0);
  await press(page, 'Study lesson 1');
  await playFirstLesson(page);
  await press(page, 'Study lesson 2');
  await solve(page, 'd4', 'Nc3', 'Nxe4');
  await expect(page.getByText('You have finished the course.')).toBeVisible();

  await hindsight.restart();
  await page.getByRole('link', { name: 'Back to the course' }).click();
  await says(page, '2 of 2 lessons done');
  const line = {
    start: 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1',
    lead_in: ['e2e4', 'c7c5'],
    moves: ['g1f3'],
  };
  await hindsight.api('POST', '/cards', { deck: 'Mine', line });
  await press(page, 'Add it to the course');
  await says(page, '3. Sicilian Defense');
});

test('BrainMaster takes a course, picks its questions, and gets every answer once although it goes down', async ({
  page,
  hindsight,
  service,
}) => {
  await page.goto(`${hindsight.url}/settings`);
  await page.getByLabel('Address', { exact: true }).fill(service.url);
  await press(page, 'Save the service');
  await expect(page.getByRole('button', { name: 'Remove the service' })).toBeVisible();
  await makeCourse(page, hindsight);
  await press(page, 'Register');
  await expect(page.getByText('BrainMaster did not accept your admin token.')).toBeVisible();

  await hindsight.api('PUT', '/brainmaster', { address: service.url, admin_token: ADMIN_TOKEN });
  service.fails = () => service.questions.length === 4;
  await press(page, 'Resume');
  await expect(page.getByText('BrainMaster refused add_question_OpenAnswer (status 500).')).toBeVisible();
  service.fails = () => false;
  await press(page, 'Register the rest');
  await expect(page.getByText('BrainMaster took 2 questions.')).toBeVisible();
  expect(service.calls.filter((route) => route.startsWith('create'))).toEqual([
    'create_course',
    'create_lesson',
    'create_lesson',
  ]);
  expect(service.questions.map(({ rightAnswer }) => rightAnswer).join(' ')).toBe(
    'e2e4 d2d4 e4e5 d2d4 b1c3 c3e4',
  );
  const name = 'Lesson 1 French Defense';
  expect(service.questions[0]).toEqual({
    ...{
      id_course: 'Mine',
      id_test: 'Mine-1',
      id_lesson: `Mine${name}`,
      lesson_name: name,
      lesson_description: name,
    },
    // Polyglot's key of the first position.
    ...{
      id_question: BigInt('0x463b96181691fc9c').toString(),
      question: '',
      explanation: 'no',
      rightAnswer: 'e2e4',
    },
  });

  service.calls.length = 0;
  await press(page, 'Exercise');
  await ready(page);
  expect(service.calls).toEqual(['register', 'suggest_new_lesson', 'unlock_lesson', 'suggest_action']);
  service.stop();
  await playFirstLesson(page);
  await expect(page.getByText('BrainMaster cannot be reached (the connection was refused).')).toBeVisible();
  await expect(page.getByText('3 answers are saved here')).toBeVisible();

  await hindsight.restart();
  await service.start();
  await press(page, 'Next exercise');
  await solve(page, 'd4', 'Nc3', 'Nxe4');
  await expect(page.getByText('BrainMaster has your answers.')).toBeVisible();
  await page.reload();
  await press(page, 'Next exercise');
  await expect(
    page.getByText('BrainMaster has nothing to ask in “Mine” now (it says: all done, …).'),
  ).toBeVisible();
  expect(service.answers).toEqual(
    [1, 0, 0, 1, 1, 1].map((result, index) => ({
      ...{ id_question: service.questions[index].id_question, result, action: 3 },
      ...{ adate: expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}$/) },
      ...{ timeElapsed: expect.any(Number), notesTime: expect.any(Number) },
    })),
  );

  const folder = hindsight.env.HINDSIGHT_DATA;
  const holdsASecret = (text: string) => text.includes(KEY) || text.includes(ADMIN_TOKEN);
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file));
  const holders = files.filter(
    (file) => statSync(file).isFile() && holdsASecret(readFileSync(file, 'latin1')),
  );
  expect(holders).toEqual([join(folder, 'brainmaster-access')]);
  expect(statSync(holders[0]).mode & 0o077).toBe(0);
  expect(holdsASecret(JSON.stringify(await hindsight.api('GET', '/brainmaster')))).toBe(false);
  expect(await hindsight.api('PUT', '/brainmaster', { address: `${service.url}/other` })).toMatchObject({
    ...{ student: '', has_api_key: false, has_admin_token: false },
  });
});

test('a course that someone else registered is played from its questions, and an exercise is resumed', async ({
  page,
  hindsight,
  service,
}) => {
  const question = (id_question: string, question: string, rightAnswer: string) =>
    service.questions.push({ id_course: 'Club', id_lesson: 'open', id_question, question, rightAnswer });
  service.courses.push('Club');
  service.unlocked.push('open');
  question('1', 'e2e4', 'c7c5');
  question('2', 'e2e5', 'c7c5');
  question('3', 'd2d4', 'g8f6');
  await hindsight.api('PUT', '/brainmaster', { address: service.url, student: STUDENT, api_key: KEY });

  await page.goto(`${hindsight.url}/train/courses`);
  await press(page, 'Exercise Club');
  await solve(page, 'c5');
  await expect(page.getByText('1 done')).toBeVisible();
  await page.goto(`${hindsight.url}/train/courses`);
  await press(page, 'Exercise Club');
  await solve(page, 'Nf6');
  await expect(page.getByText('BrainMaster has your answers.')).toBeVisible();
  expect(service.answers.map(({ id_question }) => id_question)).toEqual(['1', '3']);
  expect(service.calls.filter((route) => route === 'suggest_action')).toHaveLength(1);
});
