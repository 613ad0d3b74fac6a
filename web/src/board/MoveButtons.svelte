<!-- The moves that lead to some frames, in a row, to click on. -->
<script lang="ts">
  import { numbered } from '../ui/format';
  import type { Frame } from './frame';

  interface Props {
    frames: Frame[];
    /** The first frame whose move is listed. */
    first?: number;
    cursor: number;
    isFaint: (index: number) => boolean;
    onchoose: (index: number) => void;
  }

  let { frames, first = 1, cursor, isFaint, onchoose }: Props = $props();
</script>

<ol class="row" aria-label="Moves">
  {#each frames.slice(first) as { move }, offset (offset)}
    {const index = $derived(first + offset)}
    {#if move}
      <li>
        <button
          class={{ soft: isFaint(index) }}
          aria-current={index === cursor}
          onclick={() => onchoose(index)}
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
