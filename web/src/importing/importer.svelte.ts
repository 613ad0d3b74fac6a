import { ended } from '../api/activity.svelte';
import { api, call, withId } from '../api/client';
import type { ImportReport } from '../api/schema';
import { settings } from '../api/settings.svelte';
import { drillWhileMining } from '../cards/start';
import { count, number } from '../ui/format';
import { reporting, type Toast, toasts } from '../ui/toasts.svelte';

/** Takes files from wherever they are dropped, and carries on to the first card. */
class Importer {
  /** What is being read. */
  reading = $state<string>();
  /** A report that is open in full. */
  details = $state.raw<ImportReport>();
  /** The names to choose from, while the user is asked who they are. */
  askingWho = $state.raw<{ suggested: string[]; replaces: boolean }>();

  async bring(files: File[]): Promise<void> {
    if (files.length === 0) return;
    await reporting(async () => {
      const reports: ImportReport[] = [];
      for (const file of files) {
        this.reading = file.name;
        const report = await upload(file);
        if (!report) return;
        reports.push(report);
      }
      await this.#carryOn(merged(reports));
    });
    this.reading = undefined;
  }

  /** Mines what is new. The first time, that leads straight into a drill. */
  async train({ drill = false } = {}): Promise<void> {
    const decks = (await call(api.GET('/api/decks'))).filter((deck) => deck.recipe?.players === 'me');
    if (decks.length === 0) return drillWhileMining(await call(api.POST('/api/mining', { body: {} })));
    const stale = decks.filter((deck) => drill || deck.unmined_games > 0);
    const [first] = await Promise.all(
      stale.map((deck) => call(api.POST('/api/decks/{id}/update', withId(deck.id)))),
    );
    if (drill && first) await drillWhileMining(first);
  }

  async #carryOn(report: ImportReport): Promise<void> {
    if (report.added + report.duplicates === 0) {
      this.details = report;
      return;
    }
    await settings.load();
    const actions: Toast['actions'] = [];
    let text = summary(report);
    if (report.skipped.length > 0)
      actions.push({ label: 'What was skipped?', run: () => (this.details = report) });
    if (report.recognised_names.length > 0) {
      text += ` You play as ${report.recognised_names.join(' and ')}.`;
      actions.push({ label: 'Not you?', run: () => (this.askingWho = { suggested: [], replaces: true }) });
    }
    toasts.show({ text, actions });
    const suggested = report.suggested_names.filter((name) => !settings.isMe(name));
    if (suggested.length > 0 || settings.me.length === 0) this.askingWho = { suggested, replaces: false };
    else await this.train();
  }
}

export const importer = new Importer();

export function summary({ added, duplicates, skipped }: ImportReport): string {
  const parts = [
    `${count(added, 'game')} added`,
    duplicates > 0 && `${number(duplicates)} already there`,
    skipped.length > 0 && `${number(skipped.length)} skipped`,
  ];
  return `${parts.filter(Boolean).join(', ')}.`;
}

/** Undefined if the job stopped short, which the list of jobs shows. */
async function upload(file: File): Promise<ImportReport | undefined> {
  const request = api.POST('/api/imports', {
    params: { query: { name: file.name } },
    headers: { 'Content-Type': 'application/octet-stream' },
    body: '',
    bodySerializer: () => file,
  });
  const { state, report } = await ended(await call(request));
  return state === 'done' && report?.kind === 'import' ? report : undefined;
}

function merged(reports: ImportReport[]): ImportReport {
  const names = (of: (report: ImportReport) => string[]): string[] =>
    reports.flatMap(of).filter((name, index, all) => all.indexOf(name) === index);
  return {
    added: reports.reduce((sum, report) => sum + report.added, 0),
    duplicates: reports.reduce((sum, report) => sum + report.duplicates, 0),
    skipped: reports.flatMap((report) => report.skipped),
    recognised_names: names((report) => report.recognised_names),
    suggested_names: names((report) => report.suggested_names),
  };
}
