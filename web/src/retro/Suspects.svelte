<!-- Rings round the squares that a proof speaks of. -->
<script lang="ts">
  import type { Color } from 'chessops/types';
  import { gridArea } from '../board/geometry';

  let { squares, orientation }: { squares: string[]; orientation: Color } = $props();
</script>

<div class="over-squares" aria-hidden="true">
  {#each squares as square (square)}
    <span data-suspect={square} style:grid-area={gridArea(square, orientation)}></span>
  {/each}
</div>

<style>
  span {
    border: clamp(3px, 0.6vmin, 6px) solid var(--tier-red);
    border-radius: 50%;
  }
</style>
