<!-- A browser does not tell where a chosen file is, so the path is typed. -->
<script lang="ts">
  import { ended } from '../../api/activity.svelte';
  import { api, call, messageOf } from '../../api/client';
  import type { Job } from '../../api/schema';
  import Dialog from '../../ui/Dialog.svelte';
  import { count, number } from '../../ui/format';
  import Notice from '../../ui/Notice.svelte';
  import { reporting, toasts } from '../../ui/toasts.svelte';

  let { onclose }: { onclose: () => void } = $props();
  let path = $state('');
  let name = $state('');
  let error = $state<string>();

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

  async function add(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    try {
      const job = await call(api.POST('/api/references', { body: { path, name: name.trim() || undefined } }));
      void reporting(() => announce(job));
      onclose();
    } catch (failure) {
      error = messageOf(failure);
    }
  }
</script>

<Dialog title="Add a reference file" {onclose}>
  <form class="stack" onsubmit={add}>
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
    {#if error}<Notice tone="bad">{error}</Notice>{/if}
    <div class="row">
      <button class="button primary">Add</button>
      <button class="button quiet" type="button" onclick={onclose}>Cancel</button>
    </div>
  </form>
</Dialog>
