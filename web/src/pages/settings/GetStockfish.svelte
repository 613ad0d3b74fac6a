<!-- Offers a download that the player has unpacked, and the official release. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { activity, ended, isActive } from '../../api/activity.svelte';
  import { api, call } from '../../api/client';
  import { settings } from '../../api/settings.svelte';
  import Jobs from '../../shell/Jobs.svelte';
  import Field from '../../ui/Field.svelte';
  import { reporting, toasts } from '../../ui/toasts.svelte';

  let { command, onchoose }: { command: string; onchoose: (command: string) => unknown } = $props();
  let unpacked = $state<string | null>();
  const isFetched = $derived(/[\\/]engines[\\/][0-9a-f]{8}[\\/]/.test(command));
  const isRunning = $derived(activity.jobs.some((job) => job.kind === 'stockfish' && isActive(job)));

  async function look(): Promise<void> {
    unpacked = await call(api.GET('/api/engine/unpacked')).catch(() => null);
  }
  void look();

  const fetchRelease = (): unknown =>
    reporting(async () => {
      const { state, report } = await ended(await call(api.POST('/api/engine/fetch')));
      if (state !== 'done' || report?.kind !== 'stockfish') return;
      await settings.load();
      toasts.show({ text: `${report.name} is ready, and in use.` });
    });
</script>

<!-- The player may have left to unpack it. -->
<svelte:window onfocus={look} />

{#if unpacked && unpacked !== command}
  {const path = $derived(unpacked)}
  <Field name="Your download of Stockfish" help={path}>
    <button class="button" onclick={() => onchoose(path)}>Use it</button>
  </Field>
{/if}
<Field
  name="The newest Stockfish"
  help={isFetched
    ? 'Hindsight has fetched the official release, and is using it.'
    : 'Fetches the official release from GitHub, checks it and uses it. It is free.'}
>
  <button class="button" disabled={isRunning} onclick={fetchRelease}>
    <Download />
    {isFetched ? 'Look for a newer one' : 'Get Stockfish'}
  </button>
</Field>
<Jobs only={['stockfish']} />
