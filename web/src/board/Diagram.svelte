<!-- A still picture of a position, light enough for a list of them. -->
<script lang="ts">
  import './board.css';
  import { parseBoardFen } from 'chessops/fen';
  import type { Color } from 'chessops/types';
  import { squareFile, squareRank } from 'chessops/util';

  let { fen, orientation }: { fen: string; orientation: Color } = $props();
  const pieces = $derived([...parseBoardFen(fen.split(' ')[0] ?? '').unwrap()]);
</script>

<div class="cg-wrap squares-drawn" aria-hidden="true">
  {#each pieces as [square, { role, color }] (square)}
    {const seen = $derived(orientation === 'white' ? square : 63 - square)}
    <piece
      class="{role} {color}"
      style:left="{squareFile(seen) * 12.5}%"
      style:top="{(7 - squareRank(seen)) * 12.5}%"
    ></piece>
  {/each}
</div>

<style>
  div {
    width: 100%;
    aspect-ratio: 1;
    isolation: isolate;
  }

  div piece {
    will-change: auto;
  }
</style>
