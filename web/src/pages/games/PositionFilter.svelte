<!-- The position that the listed games must reach. -->
<script lang="ts">
  import { parseBoardFen } from 'chessops/fen';
  import Diagram from '../../board/Diagram.svelte';
  import { explorerAddress } from '../../shell/addresses';

  let { fen, onchange }: { fen: string | undefined; onchange: (fen: string) => void } = $props();
  const canBeDrawn = $derived(parseBoardFen(fen?.split(' ')[0] ?? '').isOk);
</script>

<div class="position small">
  <label>
    <span class="soft">Position</span>
    <input
      placeholder="Paste a FEN"
      spellcheck="false"
      value={fen}
      onchange={(event) => onchange(event.currentTarget.value.trim())}
    />
  </label>
  {#if fen && canBeDrawn}
    <a class="diagram" href={explorerAddress(fen, [])} aria-label="Explore this position">
      <Diagram {fen} orientation="white" />
    </a>
  {:else}
    <span class="soft">or play its moves in <a href="/openings/explorer">the explorer</a></span>
  {/if}
</div>

<style>
  .position {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2) var(--space-5);
    align-items: baseline;
  }

  label {
    display: flex;
    flex: 0 1 38.5rem;
    gap: var(--space-2);
    align-items: center;
  }

  label span {
    flex: 0 0 5.25rem;
  }

  input {
    flex: 1;
    min-height: 2.125rem;
    padding-inline: var(--space-2);
  }

  .diagram {
    align-self: start;
    width: 7rem;
  }
</style>
