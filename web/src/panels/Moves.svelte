<!-- A numbered line. Choosing a move gives how many moves lead up to it. -->
<script lang="ts">
  import type { Frame } from '../board/frame';
  import { numbered } from '../ui/format';

  interface Props {
    from: Pick<Frame, 'turn' | 'moveNumber'>;
    moves: string[];
    onchoose?: (count: number) => void;
  }

  let { from, moves, onchoose }: Props = $props();

  function label(san: string, index: number): string {
    const half = index + Number(from.turn === 'black');
    if (half % 2 === 1 && index > 0) return san;
    return numbered(from.moveNumber + Math.floor(half / 2), half % 2 ? 'black' : 'white', san);
  }
</script>

{#each moves as san, index (index)}
  <button tabindex={index > 0 ? -1 : 0} disabled={!onchoose} onclick={() => onchoose?.(index + 1)}>
    {label(san, index)}
  </button>
{/each}

<style>
  button {
    padding: 0 0.15rem;
    border: 0;
    border-radius: var(--radius-s);
    outline-offset: -2px;
    background: none;
  }

  button:enabled:hover {
    background: var(--accent-tint);
    cursor: pointer;
  }
</style>
