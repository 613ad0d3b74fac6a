<!-- White's wins, the draws and Black's wins. A share is written where it has room. -->
<script lang="ts">
  import { count, percent } from '../ui/format';

  let { white, draws, black }: { white: number; draws: number; black: number } = $props();
  const finished = $derived(white + draws + black);
  const label = $derived(
    `White won ${count(white, 'game')}, ${count(draws, 'draw')}, Black won ${count(black, 'game')}`,
  );
</script>

{#if finished > 0}
  <div class="bar figures" role="img" aria-label={label} title={label}>
    {#each Object.entries({ white, draws, black }) as [kind, games] (kind)}
      <div class={kind} style:flex-grow={games}><span>{percent(games / finished)}</span></div>
    {/each}
  </div>
{:else}
  <span class="soft">Unfinished</span>
{/if}

<style>
  .bar {
    display: flex;
    height: 1.125rem;
    overflow: hidden;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-s);
    font-size: 0.6875rem;
    line-height: 1rem;
    text-align: center;
  }

  .bar > div {
    flex-basis: 0;
    container-type: inline-size;
  }

  .white {
    background: var(--side-white);
    color: var(--side-black);
  }

  .draws {
    background: color-mix(in srgb, var(--side-white) 60%, var(--side-black));
    color: var(--side-black);
  }

  .black {
    background: var(--side-black);
    color: var(--side-white);
  }

  @container (width < 1.7rem) {
    span {
      display: none;
    }
  }
</style>
