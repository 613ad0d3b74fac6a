<!-- Topics on one scale, each leading to its games. -->
<script lang="ts">
  import type { InsightChart } from '../../api/schema';
  import BarRow from './BarRow.svelte';
  import Panel from './Panel.svelte';
  import { type Scope, topicAddress } from './scope';
  import { scaleOf, UNITS } from './words';

  let { chart, scope }: { chart: InsightChart; scope: Scope } = $props();
  const unit = $derived(chart.bars[0]?.figure.unit);
  const most = $derived(scaleOf(chart.bars));
</script>

<Panel title={chart.title} unit={unit && UNITS[unit]} note={chart.note}>
  <ul>
    {#each chart.bars as bar (bar.topic)}
      <li><a href={topicAddress(bar.topic, scope)} data-topic><BarRow {bar} {most} /></a></li>
    {/each}
  </ul>
</Panel>

<style>
  a {
    display: block;
    margin-inline: calc(-1 * var(--space-2));
    padding: var(--space-2);
    border-radius: var(--radius);
    color: inherit;
    text-decoration: none;
  }

  a:hover {
    box-shadow: 0 0 0 1px var(--accent);
  }
</style>
