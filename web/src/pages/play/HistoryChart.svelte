<!-- Accuracy as a line, oldest game first, with each result beneath its point. -->
<script lang="ts">
  import type { PlaySummary } from '../../api/schema';
  import { gameAddress, reviewAddress } from '../../shell/addresses';
  import { opponentOf, outcomeOf, strengthOf } from './words';

  const [LEFT, TOP, PLOT, HEIGHT, NARROWEST] = [36, 10, 150, 196, 18];

  let { games }: { games: PlaySummary[] } = $props();
  let width = $state(600);
  const shown = $derived(games.slice(0, Math.floor((width - LEFT) / NARROWEST)).toReversed());
  const x = (index: number): number => LEFT + ((index + 0.5) * (width - LEFT)) / shown.length;
  const y = (accuracy: number): number => TOP + PLOT * (1 - accuracy / 100);
  const line = $derived(
    shown.flatMap(({ accuracy }, index) =>
      typeof accuracy === 'number' ? `${x(index)},${y(accuracy)}` : [],
    ),
  );
</script>

<figure bind:clientWidth={width}>
  <svg
    viewBox="0 0 {width} {HEIGHT}"
    height={HEIGHT}
    role="group"
    aria-label="Accuracy and result of each game"
  >
    {#each [0, 25, 50, 75, 100] as level (level)}
      <line x1={LEFT} x2={width} y1={y(level)} y2={y(level)} />
      <text class="level" x={LEFT - 4} y={y(level)}>{level}%</text>
    {/each}
    <polyline points={line.join(' ')} />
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
        <rect x={x(index) - 8} y={HEIGHT - 22} width="16" height="20" rx="4" />
        <text class="sign" x={x(index)} y={HEIGHT - 12}>{outcome?.sign}</text>
      </a>
    {/each}
  </svg>
  <figcaption class="soft small">
    Your accuracy and your result in the last games played here, oldest first.
  </figcaption>
</figure>

<style>
  svg {
    display: block;
    width: 100%;
  }

  line {
    stroke: var(--line);
  }

  polyline {
    fill: none;
    stroke: var(--accent);
    stroke-width: 2;
  }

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

  text {
    font-size: var(--text-xs);
    dominant-baseline: central;
  }

  .level {
    fill: var(--text-soft);
    text-anchor: end;
  }

  .sign {
    fill: var(--tone);
    font-weight: 650;
    text-anchor: middle;
  }
</style>
