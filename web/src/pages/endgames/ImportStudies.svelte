<!-- Takes a file of endings, and says what came of it. -->
<script lang="ts">
  import Upload from '@lucide/svelte/icons/upload';
  import { api, call } from '../../api/client';
  import type { StudyReport } from '../../api/schema';
  import { startDrill } from '../../cards/start';
  import SkippedList from '../../importing/SkippedList.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import { count, number } from '../../ui/format';
  import { useKeys } from '../../ui/keys.svelte';
  import { reporting } from '../../ui/toasts.svelte';

  let input = $state<HTMLInputElement>();
  let report = $state.raw<StudyReport>();
  let isReading = $state(false);

  useKeys(() => [
    { keys: ['i'], label: 'Import endings from a file', run: () => input?.click(), off: isReading },
  ]);

  async function onchange({ currentTarget }: { currentTarget: HTMLInputElement }): Promise<void> {
    const file = currentTarget.files?.[0];
    // So that choosing the same file again is a change too.
    currentTarget.value = '';
    if (!file) return;
    isReading = true;
    const request = { params: { query: { name: file.name } }, body: '', bodySerializer: () => file };
    report = await reporting(() => call(api.POST('/api/endgames/studies', request)));
    isReading = false;
  }
</script>

<input type="file" hidden bind:this={input} {onchange} />
<button
  class="button"
  title="PGN with FEN tags, or a list or spreadsheet (CSV, TSV) of FENs"
  disabled={isReading}
  onclick={() => input?.click()}
>
  <Upload />
  {isReading ? 'Reading…' : 'Import PGN or FENs'}
</button>

{#if report}
  {const { deck, name, added, duplicates, skipped } = $derived(report)}
  <Dialog title="{count(added, 'ending')} added" onclose={() => (report = undefined)}>
    <p>
      They are in the deck “{name}”.
      {#if duplicates > 0}It had {number(duplicates)} of them already.{/if}
      {#if skipped.length > 0}{number(skipped.length)} could not be used.{/if}
    </p>
    <button class="button primary" onclick={() => startDrill({ filter: { deck }, order: 'random' })}>
      Play them
    </button>
    <SkippedList {skipped} />
  </Dialog>
{/if}
