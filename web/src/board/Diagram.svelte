<!-- A still picture of a position, light enough for a list of them. -->
<script lang="ts">
  import './board.css';
  import { parseBoardFen } from 'chessops/fen';
  import { type Color, FILE_NAMES, RANK_NAMES } from 'chessops/types';
  import { squareFile, squareRank } from 'chessops/util';

  let {
    fen,
    orientation,
    coordinates = false,
  }: { fen: string; orientation: Color; coordinates?: boolean } = $props();
  const pieces = $derived([...parseBoardFen(fen.split(' ')[0] ?? '').unwrap()]);
</script>

<div class="cg-wrap squares-drawn orientation-{orientation}" aria-hidden="true">
  {#each pieces as [square, { role, color }] (square)}
    {const seen = $derived(orientation === 'white' ? square : 63 - square)}
    <piece
      class="{role} {color}"
      style:left="{squareFile(seen) * 12.5}%"
      style:top="{(7 - squareRank(seen)) * 12.5}%"
    ></piece>
  {/each}
  {#if coordinates}
    <coords class="ranks left {orientation}">
      {#each RANK_NAMES as name (name)}<coord>{name}</coord>{/each}
    </coords>
    <coords class="files {orientation}">
      {#each FILE_NAMES as name (name)}<coord>{name}</coord>{/each}
    </coords>
  {/if}
</div>

<style>
  div {
    width: 100%;
    aspect-ratio: 1;
    container-type: inline-size;
    isolation: isolate;
  }

  div piece {
    will-change: auto;
  }
</style>
