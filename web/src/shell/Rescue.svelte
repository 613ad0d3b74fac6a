<!-- The whole page while the library is damaged or missing: its backups, to restore one. -->
<script lang="ts">
  import { api, call, untilItAnswers } from '../api/client';
  import type { Backup } from '../api/schema';
  import { moment } from '../ui/format';
  import Notice from '../ui/Notice.svelte';
  import { Task } from '../ui/task.svelte';
  import { quitting } from './quit.svelte';
  import Quit from './Quit.svelte';

  let { trouble }: { trouble: string } = $props();

  const list = call(api.GET('/api/backups'));
  const task = new Task();

  async function restore({ name }: Backup): Promise<void> {
    await call(api.POST('/api/backups/{name}/restore', { params: { path: { name } } }));
    await untilItAnswers(200);
    location.assign('/');
  }
</script>

<svelte:head><title>Restore · Hindsight</title></svelte:head>

<Quit />
{#if !quitting.isDone}<main class="stack">
    <h1>Your library cannot be opened</h1>
    <p>
      Its file is damaged or missing. A backup brings your games, cards and progress back as they were at that
      time. Whatever is left of the file is kept.
    </p>
    {#await list then { backups }}
      <ul class="panel stack tight" aria-label="Backups">
        {#each backups as backup, index (backup.name)}
          <li class="row apart">
            <span>
              {moment(backup.made_at)} <span class="soft small">{(backup.bytes / 1e6).toFixed(1)} MB</span>
            </span>
            <button
              class={['button', { primary: index === 0 }]}
              disabled={task.isBusy}
              onclick={() => task.run(() => restore(backup))}
            >
              Restore
            </button>
          </li>
        {/each}
      </ul>
    {/await}
    {#if task.error}<Notice tone="bad">{task.error}</Notice>{/if}
    <details class="soft small"><summary>Details</summary>{trouble}</details>
    <button class="button" onclick={() => (quitting.isAsked = true)}>Quit Hindsight</button>
  </main>{/if}

<style>
  main {
    width: 100%;
    max-width: 36rem;
    margin: 0 auto;
    padding: var(--space-5);
  }
</style>
