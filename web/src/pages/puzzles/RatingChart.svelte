<!-- The rating at the end of each day with a puzzle. -->
<script lang="ts">
  import type { RatedDay } from '../../api/schema';
  import { gameDate } from '../../ui/format';

  const [LEFT, EDGE, HEIGHT] = [40, 8, 96];

  let { history }: { history: RatedDay[] } = $props();
  let width = $state(600);
  const ratings = $derived(history.map(({ rating }) => rating));
  const lowest = $derived(50 * Math.floor(Math.min(...ratings) / 50));
  const highest = $derived(50 * Math.ceil((Math.max(...ratings) + 1) / 50));
  const x = (index: number): number => LEFT + (index * (width - LEFT - EDGE)) / (history.length - 1);
  const y = (rating: number): number =>
    EDGE + ((HEIGHT - 2 * EDGE) * (highest - rating)) / (highest - lowest);
  const since = $derived(gameDate(Date.parse(history[0]?.date ?? '') / 1000));
</script>

<figure bind:clientWidth={width}>
  <svg
    viewBox="0 0 {width} {HEIGHT}"
    height={HEIGHT}
    role="img"
    aria-label="From {ratings[0]} to {ratings.at(-1)}"
  >
    {#each [lowest, highest] as level (level)}
      <line x1={LEFT} x2={width} y1={y(level)} y2={y(level)} />
      <text y={y(level)}>{level}</text>
    {/each}
    <polyline points={ratings.map((rating, index) => `${x(index)},${y(rating)}`).join(' ')} />
  </svg>
  <figcaption class="soft small">After each day with puzzles, since {since}.</figcaption>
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
    stroke-linejoin: round;
  }

  text {
    fill: var(--text-soft);
    font-size: var(--text-xs);
    dominant-baseline: central;
  }
</style>
