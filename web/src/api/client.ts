import createClient from 'openapi-fetch';
import type { paths, Problem } from './schema';

export const api = createClient<paths>();

/** A failed call. Its message is a sentence for the user; its status is 0 if the server did not answer. */
export class Failure extends Error {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

/** The data of a reply, or a `Failure`. */
export async function call<T>(
  request: Promise<{ data?: T; error?: Problem; response: Response }>,
): Promise<T> {
  const reply = await request.catch(() => {
    throw new Failure('Hindsight is not answering. Check that the program is still running.', 0);
  });
  if (!reply.response.ok)
    throw new Failure(reply.error?.error ?? reply.response.statusText, reply.response.status);
  return reply.data as T;
}

/** The parameters of a route with an `{id}`. */
export const withId = (id: number): { params: { path: { id: number } } } => ({ params: { path: { id } } });

/** A file as a body. It goes as it is, since the server knows more encodings than the browser. */
export const upload = (
  file: Blob,
): { body: string; bodySerializer: () => Blob; headers: Record<string, string> } => ({
  body: '',
  bodySerializer: () => file,
  headers: { 'Content-Type': 'application/octet-stream' },
});

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const pause = (milliseconds: number): Promise<void> =>
  new Promise((done) => setTimeout(done, milliseconds));

/** For a program that is starting, or has been stopped. */
export async function untilItAnswers(lookEveryMs: number): Promise<void> {
  while (!(await call(api.GET('/api/visitor')).catch(() => undefined))) await pause(lookEveryMs);
}
