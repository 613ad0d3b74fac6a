import { api, call, messageOf } from './client';
import type {
  BookPage,
  Dots,
  EngineReport,
  EngineRequest,
  MoveVerdict,
  PeopleReport,
  PeopleRequest,
  Place,
  Problem,
  TablePage,
} from './schema';

interface Routes {
  engine: [EngineRequest, EngineReport];
  dots: [Place, Dots];
  people: [PeopleRequest, PeopleReport];
  verdict: [Place, MoveVerdict];
  book: [Place, BookPage];
  tablebase: [Place, TablePage];
}
type Route = keyof Routes;

/** Each report of a search as it arrives. Aborting the signal ends the search. */
export function reports<R extends Route>(
  route: R,
  request: Routes[R][0],
  signal: AbortSignal,
): AsyncGenerator<Routes[R][1]> {
  const path = `/api/panels/${route}` as '/api/panels/dots';
  return linesOf(api.POST(path, { body: request as Place, parseAs: 'stream', signal }));
}

/** Each line of a reply in JSON lines. */
export async function* linesOf<T extends object>(
  reply: Parameters<typeof call<Response['body']>>[0],
): AsyncGenerator<T> {
  const body = await call(reply);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = (unfinished + chunk.value).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) {
      const report: T | Problem = JSON.parse(line);
      if ('error' in report) throw new Error(report.error);
      yield report;
    }
  }
}

/** A held arrow key passes through positions faster than this, and none of them is searched. */
const SETTLE_MS = 40;

/** The latest report for whatever `ask` asks now. One for an earlier request is never given. */
export class Feed<R extends Route> {
  #latest = $state.raw<{ request: string; value?: Routes[R][1]; error?: string }>();
  readonly #request: string | undefined;

  readonly #current = $derived.by(() => (this.#latest?.request === this.#request ? this.#latest : undefined));
  readonly value: Routes[R][1] | undefined = $derived(this.#current?.value);
  readonly error: string | undefined = $derived(this.#current?.error);

  constructor(route: R, ask: () => Routes[R][0] | undefined) {
    this.#request = $derived(JSON.stringify(ask()));
    let askedAt = 0;
    $effect(() => {
      const request = this.#request;
      if (!request) return;
      const abort = new AbortController();
      const wait = performance.now() - askedAt < 3 * SETTLE_MS ? SETTLE_MS : 0;
      const timer = setTimeout(() => void this.#follow(route, request, abort.signal), wait);
      askedAt = performance.now();
      return () => {
        clearTimeout(timer);
        abort.abort();
      };
    });
  }

  async #follow(route: R, request: string, signal: AbortSignal): Promise<void> {
    try {
      for await (const value of reports(route, JSON.parse(request), signal))
        if (!signal.aborted) this.#latest = { request, value };
    } catch (error) {
      if (!signal.aborted) this.#latest = { request, error: messageOf(error) };
    }
  }
}
