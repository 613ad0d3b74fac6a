<!-- The moves of a reel from the last one before its question, to click on. -->
<script lang="ts">
  import { numbered } from '../ui/format';
  import type { Reel } from './reel.svelte';

  let { reel }: { reel: Reel } = $props();
  const question = $derived(reel.scene?.question_at ?? 0);
  const first = $derived(Math.max(1, question));
</script>

<ol class="row" aria-label="Moves">
  {#each reel.frames.slice(first) as { move }, offset (offset)}
    {const index = $derived(first + offset)}
    {#if move}
      <li>
        <button
          class={{ soft: index <= question }}
          aria-current={index === reel.cursor}
          onclick={() => reel.go(index)}
        >
          {move.colour === 'white' || offset === 0
            ? numbered(move.moveNumber, move.colour, move.san)
            : move.san}
        </button>
      </li>
    {/if}
  {/each}
</ol>

<style>
  ol {
    gap: 2px;
    min-height: 1.75rem;
  }

  button {
    padding: 0.2rem 0.4rem;
    border: 0;
    border-radius: var(--radius-s);
    background: none;
    font-size: var(--text-s);
    font-weight: 550;
    cursor: pointer;
  }

  button:hover {
    background: var(--sunken);
  }

  button[aria-current='true'] {
    background: var(--accent-tint);
    color: var(--accent);
  }
</style>
