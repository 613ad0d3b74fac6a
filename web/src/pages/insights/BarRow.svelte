<!-- One topic's figure, beside the peers'. -->
<script lang="ts">
  import type { InsightBar } from '../../api/schema';
  import Gauge from './Gauge.svelte';
  import VerdictBadge from './VerdictBadge.svelte';
  import { basis, interval, shown, VERDICTS } from './words';

  let { bar, most }: { bar: InsightBar; most: number } = $props();
  const { figure } = $derived(bar);
  const { unit, verdict } = $derived(figure);
</script>

<span class="heading">
  <span>
    {bar.label}
    {#if verdict !== 'unclear'}<VerdictBadge {verdict} />{/if}
  </span>
  <span class="figures values">
    <strong>{shown(figure.value, unit)}</strong>
    <span class="soft">peers {shown(figure.peers, unit)}</span>
  </span>
</span>
<Gauge
  estimate={figure}
  {most}
  marker={figure.peers}
  tone={verdict === 'unclear' ? 'accent' : VERDICTS[verdict].tone}
/>
<span class="basis soft figures">{basis(figure)} · likely {interval(figure, unit)}</span>

<style>
  .heading {
    display: flex;
    gap: var(--space-3);
    justify-content: space-between;
    font-size: var(--text-s);
    font-weight: 550;
  }

  .values {
    white-space: nowrap;
  }

  .values .soft {
    margin-left: var(--space-1);
    font-weight: 400;
  }

  .basis {
    display: block;
    font-size: var(--text-xs);
  }
</style>
