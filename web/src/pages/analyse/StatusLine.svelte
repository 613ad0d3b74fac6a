<!-- Under the board: whose turn it is and what is selected, unless the board is being used for something else. -->
<script lang="ts">
  import { BRUSHES } from '../../board/shapes';
  import Moves from '../../panels/Moves.svelte';
  import { statusOf } from '../../panels/status';
  import type { View } from './view.svelte';

  let { view }: { view: View } = $props();
  const [start, ...shown] = $derived(view.proof ?? []);
</script>

{#if view.showsProof && start}
  <p>
    {shown.length > 0 ? 'After' : 'Before the move.'}
    <Moves from={start} moves={shown.map(({ move }) => move?.san ?? '')} />
  </p>
  <button class="link" onclick={() => view.toggleProof()}>Back to the game</button>
{:else if view.brush}
  <p>Tap two squares, or one twice.</p>
  {#each ['green', 'red', 'blue', 'yellow'] as brush (brush)}
    <button
      class="brush"
      aria-label="Draw in {brush}"
      aria-pressed={brush === view.brush}
      style:background={BRUSHES[brush]?.color}
      onclick={() => (view.brush = brush)}
    ></button>
  {/each}
  <button class="link" onclick={() => (view.brush = undefined)}>Done</button>
{:else}
  <p class="soft" role="status" aria-label="Status">{statusOf(view.game.frame, view.selected)}</p>
  {#if view.panels.dots.error}<p role="alert">{view.panels.dots.error}</p>
  {:else if view.panels.switches.has('dots')}
    <p class="soft legend">Best move of each piece: ★ best · ✓ good · ▲ dubious · ✕ bad</p>
  {/if}
{/if}

<style>
  p {
    overflow: hidden;
    text-overflow: ellipsis;
  }

  @media (width < 60rem) {
    .legend {
      display: none;
    }
  }

  .brush {
    flex: none;
    width: 1.25rem;
    height: 1.25rem;
    border: 0;
    border-radius: 50%;
    cursor: pointer;
  }

  .brush[aria-pressed='true'] {
    outline: 2px solid var(--text);
    outline-offset: 1px;
  }
</style>
