import { api, messageOf } from '../../api/client';
import { linesOf } from '../../api/feed.svelte';
import type { GameRequest, SearchReport } from '../../api/schema';

/** So that Back from the opened game finds it again. */
let latest: { subject: string; report: SearchReport } | undefined;

const subjectOf = ({ fen, moves }: GameRequest): string => JSON.stringify([fen, moves]);

/** One search for a whole game. Stopping it keeps the best game so far. */
export class Search {
  report = $state.raw<SearchReport>();
  error = $state<string>();
  stage = $state<'idle' | 'running' | 'stopped' | 'ended'>('idle');
  #abort = new AbortController();

  constructor(body: GameRequest) {
    if (latest?.subject === subjectOf(body)) [this.report, this.stage] = [latest.report, 'ended'];
  }

  async start(body: GameRequest): Promise<void> {
    this.#abort.abort();
    const { signal } = (this.#abort = new AbortController());
    [this.report, this.error, this.stage] = [undefined, undefined, 'running'];
    try {
      const reply = api.POST('/api/retro/game', { body, parseAs: 'stream', signal });
      for await (const report of linesOf<SearchReport>(reply)) {
        if (signal.aborted) continue;
        this.report = report;
        if (report.answer?.verdict === 'reached') latest = { subject: subjectOf(body), report };
      }
    } catch (error) {
      if (!signal.aborted) this.error = messageOf(error);
    }
    if (!signal.aborted) this.stage = 'ended';
  }

  stop(): void {
    this.#abort.abort();
    this.stage = 'stopped';
  }
}
