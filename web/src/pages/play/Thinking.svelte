<!-- The search behind the bar, as it deepens. Its line is kept from the user while the move is theirs. -->
<script lang="ts">
  import type { Feed } from '../../api/feed.svelte';
  import type { Frame } from '../../board/frame';
  import Moves from '../../panels/Moves.svelte';

  let { feed, frame, showsLine }: { feed: Feed<'engine'>; frame: Frame; showsLine: boolean } = $props();
  const report = $derived(feed.value);
</script>

<section class="soft figures" aria-label="Thinking">
  {#if report}
    <strong>{report.evaluation?.text}</strong> · depth {report.depth} ·
    {#if showsLine}<Moves from={frame} moves={report.lines[0]?.san ?? []} />{:else}{report.engine}{/if}
  {:else}
    {feed.error ?? 'Thinking…'}
  {/if}
</section>

<style>
  section {
    flex: none;
    height: 1lh;
    overflow: hidden;
    font-size: var(--text-xs);
    white-space: nowrap;
    mask: linear-gradient(to left, transparent, black var(--space-5));
  }

  strong {
    color: var(--text);
  }
</style>
