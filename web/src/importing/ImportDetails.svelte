<!-- What an import skipped, where and why. -->
<script lang="ts">
  import type { ImportReport } from '../api/schema';
  import Dialog from '../ui/Dialog.svelte';
  import { number } from '../ui/format';
  import { summary } from './importer.svelte';

  const STEP = 200;
  let { report, onclose }: { report: ImportReport; onclose: () => void } = $props();
  let shown = $state(STEP);
  const isEmpty = $derived(report.added + report.duplicates === 0);
</script>

<Dialog title={isEmpty ? 'No games could be read' : 'What was skipped'} {onclose}>
  {#if !isEmpty}
    <p>{summary(report)}</p>
  {:else if report.skipped.length === 0}
    <p>There are no games in it. Export your games as PGN, and try that file.</p>
  {/if}
  <ul class="stack tight small">
    {#each report.skipped.slice(0, shown) as { file, line, reason }, index (index)}
      <li>
        <div class="soft">{file}{file.startsWith('https://') ? '' : `, line ${number(line)}`}</div>
        {reason}
      </li>
    {/each}
  </ul>
  {#if report.skipped.length > shown}
    <button class="button" onclick={() => (shown += STEP)}>Show more</button>
  {:else if report.more_skipped > 0}
    <p class="soft small">And {number(report.more_skipped)} more.</p>
  {/if}
  {#if isEmpty}
    <p class="soft small">
      Hindsight reads PGN files. Lichess has “Export games” on your profile, and Chess.com has “Download” in
      your game history. Or just type your name on either site, under <a href="/games" onclick={onclose}>
        Games
      </a>.
    </p>
  {/if}
</Dialog>
