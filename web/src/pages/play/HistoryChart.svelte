<!-- Accuracy as a line, oldest game first, with each result beneath its point. -->
<script lang="ts">
  import type { PlaySummary } from '../../api/schema';
  import { gameAddress, reviewAddress } from '../../shell/addresses';
  import LineChart from '../../ui/LineChart.svelte';
  import { opponentOf, outcomeOf, strengthOf } from './words';

  const PIXELS_A_GAME = 20;

  let { games }: { games: PlaySummary[] } = $props();
  let width = $state(600);

  const shown = $derived(games.slice(0, Math.floor(width / PIXELS_A_GAME)).toReversed());
</script>

<LineChart
  label="Accuracy and result of each game"
  values={shown.map(({ accuracy }) => accuracy)}
  levels={[0, 25, 50, 75, 100]}
  unit="%"
  bind:width
>
  {#snippet marks({ x, y, foot })}
    <g>
      {#each shown as game, index (game.id)}
        {const { id, terms, level, accuracy, result } = $derived(game)}
        {const outcome = $derived(outcomeOf(game))}
        {const label = $derived(
          `${outcome?.word} against ${opponentOf(terms)} ${strengthOf(terms, level)}` +
            (typeof accuracy === 'number' ? `, accuracy ${Math.round(accuracy)}%` : ''),
        )}
        <a
          href={result?.game ? reviewAddress(result.game) : gameAddress(id)}
          aria-label={label}
          data-tone={outcome?.tone}
        >
          <title>{label}</title>
          {#if typeof accuracy === 'number'}<circle cx={x(index)} cy={y(accuracy)} r="4.5" />{/if}
          <rect x={x(index) - 8} y={foot - 10} width="16" height="20" rx="4" />
          <text class="sign" x={x(index)} y={foot}>{outcome?.sign}</text>
        </a>
      {/each}
    </g>
  {/snippet}
  Your accuracy and your result in the last games played here, oldest first.
</LineChart>

<style>
  circle {
    fill: var(--tone);
    stroke: var(--surface);
  }

  rect {
    fill: var(--tint);
  }

  a {
    text-decoration: none;
  }

  .sign {
    fill: var(--tone);
    font-weight: 650;
    text-anchor: middle;
  }
</style>
