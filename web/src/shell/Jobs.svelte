<!-- Work in the background, with a way to stop it and to go on, and whatever stands in its way. -->
<script lang="ts">
  import { activity, isActive } from '../api/activity.svelte';
  import { api, call, withId } from '../api/client';
  import type { Job } from '../api/schema';
  import { dotted, duration, number } from '../ui/format';
  import Notice from '../ui/Notice.svelte';
  import { reporting } from '../ui/toasts.svelte';
  import { importer } from '../importing/importer.svelte';

  const UNITS: Partial<Record<Job['kind'], string>> = {
    build: 'moves',
    check: 'moves',
    register: 'cards',
    download: 'MB',
    verify: 'MB',
    puzzles: 'MB',
    stockfish: 'MB',
  };

  /** With `only`, just the jobs of those kinds, for showing beside what started them. */
  let { only }: { only?: Job['kind'][] } = $props();
  const jobs = $derived(activity.jobs.filter(({ kind }) => only?.includes(kind) ?? true));

  function status({ kind, state, progress: { done, total, seconds_left, pause_seconds } }: Job): string {
    // An import or a sync does not know beforehand how many games there are.
    const about = kind === 'import' || kind === 'sync' ? 'about ' : '';
    const games = total
      ? `${number(done)} / ${about}${number(total)} ${UNITS[kind] ?? 'games'}`
      : done
        ? `${number(done)} games`
        : '';
    const states = { cancelling: 'stopping…', cancelled: 'stopped', failed: 'failed', done: '' };
    const left = seconds_left ? `${duration(seconds_left)} left` : '';
    const pause = pause_seconds ? `the site asks for a pause of ${pause_seconds} s` : '';
    return dotted([games, state === 'running' ? pause || left : states[state]]);
  }

  const cancel = (job: Job): unknown =>
    reporting(() => call(api.POST('/api/jobs/{id}/cancel', withId(job.id))));
  const resume = (job: Job): unknown => reporting(() => importer.resume(job));
  const dismiss = (job: Job): unknown => reporting(() => call(api.DELETE('/api/jobs/{id}', withId(job.id))));
</script>

{#if activity.isOffline && !only}
  <Notice tone="bad">
    Hindsight is not answering. Start the program again, and this page will carry on.
  </Notice>
{:else}
  {#if activity.engineTrouble && !only}
    <Notice tone="caution">
      {activity.engineTrouble} Another engine is checking your answers.
      <a href="/settings">Engine settings</a>
    </Notice>
  {/if}
  {#each jobs as job (job.id)}
    <section class="job small" aria-label={job.title}>
      <div class="row apart">
        <p class="words"><strong>{job.title}</strong> <span class="soft figures">{status(job)}</span></p>
        {#if isActive(job)}
          <button class="link" disabled={job.state === 'cancelling'} onclick={() => cancel(job)}>Stop</button>
        {:else}
          <button class="link" onclick={() => resume(job)}>Resume</button>
          <button class="link" onclick={() => dismiss(job)}>Dismiss</button>
        {/if}
      </div>
      {#if job.error}
        <Notice tone="bad">
          {job.error}
          {#if job.kind === 'mine'}<a href="/settings">Engine settings</a>{/if}
        </Notice>
      {:else}
        <progress
          aria-label={job.title}
          value={job.progress.total ? job.progress.done / job.progress.total : 0}
        ></progress>
      {/if}
    </section>
  {/each}
{/if}

<style>
  .job {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius);
    background: var(--sunken);
  }

  .row {
    flex-wrap: nowrap;
    gap: var(--space-3);
  }

  .words {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    column-gap: var(--space-2);
    min-width: 0;
    overflow-wrap: anywhere;
  }

  strong {
    font-weight: 600;
  }
</style>
