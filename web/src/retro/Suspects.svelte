<!-- Rings round the squares that a proof speaks of. -->
<script lang="ts">
  import type { Color } from 'chessops/types';
  import { gridArea } from '../board/geometry';

  let { squares, orientation }: { squares: string[]; orientation: Color } = $props();
</script>

<div aria-hidden="true">
  {#each squares as square (square)}
    <span data-suspect={square} style:grid-area={gridArea(square, orientation)}></span>
  {/each}
</div>

<style>
  div {
    position: absolute;
    inset: 0;
    display: grid;
    grid-template: repeat(8, 1fr) / repeat(8, 1fr);
    pointer-events: none;
  }

  span {
    border: clamp(3px, 0.6vmin, 6px) solid var(--tier-red);
    border-radius: 50%;
  }
</style>
