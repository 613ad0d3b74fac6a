<!-- A figure over time, with its interval as a band and the peers as a dashed line. Each point leads to its games. -->
<script lang="ts">
  import type { InsightStretch, InsightTrend } from '../../api/schema';
  import { count, gameDate } from '../../ui/format';
  import LineChart, { type Scales } from '../../ui/LineChart.svelte';
  import Panel from './Panel.svelte';
  import { type Scope, topicAddress } from './scope';
  import VerdictBadge from './VerdictBadge.svelte';
  import { dates, interval, shown, UNITS } from './words';

  let { trend, scope }: { trend: InsightTrend; scope: Scope } = $props();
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

  const line = ({ x, y }: Scales, key: 'low' | 'high' | 'peers'): string[] =>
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
  <LineChart
    label="{trend.label}, oldest first"
    values={stretches.map(({ figure }) => figure.value)}
    {levels}
    most={least + steps * step}
  >
    {#snippet marks(scales)}
      {const { x, y, left, right, foot } = $derived(scales)}
      <g>
        <polygon points={[...line(scales, 'low'), ...line(scales, 'high').reverse()].join(' ')} />
        <polyline points={line(scales, 'peers').join(' ')} />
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
          <text x={left} y={foot}>{gameDate(first)}</text>
          <text x={right} y={foot} text-anchor="end">{gameDate(last)}</text>
        {/if}
      </g>
    {/snippet}
    Each point is about {count(stretches[0]?.last ?? 0, 'game')}, and the dashed line is your peers at the
    same speeds.
    {#if change.difference && change.before.estimate && change.after.estimate}
      From the older half to the newer: {shown(change.before.estimate.value, unit)} to {shown(
        change.after.estimate.value,
        unit,
      )}
      (a change of {interval(change.difference, unit)}). <VerdictBadge verdict={change.verdict} />
    {/if}
  </LineChart>
</Panel>

<style>
  polygon {
    fill: var(--accent);
    fill-opacity: 0.14;
  }

  polyline {
    fill: none;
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
</style>
