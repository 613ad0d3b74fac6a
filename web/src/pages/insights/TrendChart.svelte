<!-- A figure over time, with its interval as a band and the peers as a dashed line. Each point leads to its games. -->
<script lang="ts">
  import type { InsightStretch, InsightTrend } from '../../api/schema';
  import { count, gameDate } from '../../ui/format';
  import Panel from './Panel.svelte';
  import { type Scope, topicAddress } from './scope';
  import VerdictBadge from './VerdictBadge.svelte';
  import { dates, interval, shown, UNITS } from './words';

  const [LEFT, TOP, PLOT, HEIGHT] = [30, 8, 140, 174];

  let { trend, scope }: { trend: InsightTrend; scope: Scope } = $props();
  let width = $state(480);
  const { stretches, change, figure } = $derived(trend);
  const { unit } = $derived(figure);
  const step = $derived(unit === 'accuracy' ? 10 : 4);
  const values = $derived(stretches.flatMap(({ figure }) => [figure.low, figure.high, figure.peers]));
  const least = $derived(unit === 'accuracy' ? step * Math.floor(Math.min(...values) / step) : 0);
  const steps = $derived(Math.max(1, Math.ceil((Math.max(...values) - least) / step)));
  const levels = $derived(
    Array.from({ length: steps + 1 }, (_, index) => least + index * step).filter(
      (_, index) => index % Math.ceil(steps / 5) === 0,
    ),
  );

  const x = (index: number): number => LEFT + ((index + 0.5) * (width - LEFT)) / stretches.length;
  const y = (value: number): number => TOP + PLOT * (1 - (value - least) / (steps * step));
  const line = (key: 'value' | 'low' | 'high' | 'peers'): string[] =>
    stretches.map(({ figure }, index) => `${x(index)},${y(figure[key])}`);
  const described = (stretch: InsightStretch): string =>
    `${dates(stretch)}, ${count(stretch.last, 'game')}: ${shown(stretch.figure.value, unit)}, peers ${shown(stretch.figure.peers, unit)}`;
  const [first, last] = $derived([stretches[0]?.from, stretches.at(-1)?.to]);
</script>

<Panel title="{trend.label} over time" unit={UNITS[unit]}>
  <p class="small figures">
    <a href={topicAddress(trend.topic, scope)} data-topic>
      <strong>{shown(figure.value, unit)}</strong> in all
    </a>, peers {shown(figure.peers, unit)}
    <VerdictBadge verdict={figure.verdict} />
  </p>
  <figure bind:clientWidth={width}>
    <svg viewBox="0 0 {width} {HEIGHT}" height={HEIGHT} role="group" aria-label="{trend.label}, oldest first">
      {#each levels as level (level)}
        <line x1={LEFT} x2={width} y1={y(level)} y2={y(level)} />
        <text x={LEFT - 6} y={y(level)} text-anchor="end">{level}</text>
      {/each}
      <polygon points={[...line('low'), ...line('high').reverse()].join(' ')} />
      <polyline class="peers" points={line('peers').join(' ')} />
      <polyline points={line('value').join(' ')} />
      {#each stretches as stretch, index (stretch.skip)}
        <a
          href={topicAddress(trend.topic, { ...scope, skip: stretch.skip, last: stretch.last })}
          aria-label={described(stretch)}
        >
          <title>{described(stretch)}</title>
          <circle class="target" cx={x(index)} cy={y(stretch.figure.value)} r="14" />
          <circle cx={x(index)} cy={y(stretch.figure.value)} r="4.5" />
        </a>
      {/each}
      {#if first && last}
        <text x={LEFT} y={HEIGHT - 8}>{gameDate(first)}</text>
        <text x={width} y={HEIGHT - 8} text-anchor="end">{gameDate(last)}</text>
      {/if}
    </svg>
    <figcaption class="soft small figures">
      Each point is about {count(stretches[0]?.last ?? 0, 'game')}, and the dashed line is your peers at the
      same speeds.
      {#if change.difference && change.before.estimate && change.after.estimate}
        From the older half to the newer: {shown(change.before.estimate.value, unit)} to {shown(
          change.after.estimate.value,
          unit,
        )}
        (a change of {interval(change.difference, unit)}). <VerdictBadge verdict={change.verdict} />
      {/if}
    </figcaption>
  </figure>
</Panel>

<style>
  svg {
    display: block;
    width: 100%;
  }

  line {
    stroke: var(--line);
  }

  polygon {
    fill: var(--accent);
    fill-opacity: 0.14;
  }

  polyline {
    fill: none;
    stroke: var(--accent);
    stroke-width: 2;
  }

  .peers {
    stroke: var(--text);
    stroke-width: 1.5;
    stroke-dasharray: 5 4;
  }

  circle {
    fill: var(--accent);
    stroke: var(--surface);
  }

  .target {
    opacity: 0;
  }

  a:hover .target {
    opacity: 0.2;
  }

  text {
    fill: var(--text-soft);
    font-size: var(--text-xs);
    dominant-baseline: central;
  }
</style>
