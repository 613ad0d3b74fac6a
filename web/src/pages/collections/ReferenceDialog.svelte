<!-- A browser does not tell where a chosen file is, so the path is typed. -->
<script lang="ts">
  import { ended } from '../../api/activity.svelte';
  import { api, call } from '../../api/client';
  import type { Job } from '../../api/schema';
  import { count, number } from '../../ui/format';
  import FormDialog from '../../ui/FormDialog.svelte';
  import { reporting, toasts } from '../../ui/toasts.svelte';

  let { onclose }: { onclose: () => void } = $props();
  let path = $state('');
  let name = $state('');

  async function announce(job: Job): Promise<void> {
    const { state, report } = await ended(job);
    if (state !== 'done' || report?.kind !== 'import') return;
    const [games, skipped] = [report.added + report.duplicates, report.skipped.length + report.more_skipped];
    if (games === 0)
      throw new Error(`No games could be read: ${report.skipped[0]?.reason ?? 'there are none'}.`);
    toasts.show({
      text: `The reference has ${count(games, 'game')}${skipped ? `; ${number(skipped)} skipped` : ''}.`,
    });
  }

  async function add(): Promise<void> {
    const job = await call(api.POST('/api/references', { body: { path, name: name.trim() || undefined } }));
    void reporting(() => announce(job));
  }
</script>

<FormDialog title="Add a reference file" action="Add" onsubmit={add} {onclose}>
  <p class="soft small">
    Masters’ games, a club’s or an opponent’s. The file stays where it is, and is read again whenever it
    changes.
  </p>
  <input
    aria-label="The file’s full path"
    placeholder="The file’s full path"
    required
    spellcheck="false"
    bind:value={path}
  />
  <input aria-label="Name" placeholder="A name, if not the file’s" maxlength="200" bind:value={name} />
</FormDialog>
