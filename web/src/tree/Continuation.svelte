<!-- What follows the cursor in its own line, without the variations. -->
<script lang="ts">
  import Moves from '../panels/Moves.svelte';
  import type { Game } from './game.svelte';
  import { lineAfter } from './node';

  const MOST_MOVES = 24;
  let { game }: { game: Game } = $props();
  const line = $derived(lineAfter(game.current, MOST_MOVES));
</script>

<section class="small" aria-label="Continuation">
  {#if line.length > 0}
    <Moves
      from={game.frame}
      moves={line.map(({ san }) => san)}
      onchoose={(count) => game.go(line[count - 1])}
    />
  {:else}
    <p class="soft">The line ends here.</p>
  {/if}
</section>

<style>
  section {
    height: 3lh;
    overflow-y: auto;
  }
</style>
