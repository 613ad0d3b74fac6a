<!-- The rating at the end of each day with a puzzle. -->
<script lang="ts">
  import type { RatedDay } from '../../api/schema';
  import { gameDate } from '../../ui/format';
  import LineChart from '../../ui/LineChart.svelte';

  let { history }: { history: RatedDay[] } = $props();

  const ratings = $derived(history.map(({ rating }) => rating));
  const lowest = $derived(50 * Math.floor(Math.min(...ratings) / 50));
  const highest = $derived(50 * Math.ceil((Math.max(...ratings) + 1) / 50));
  const since = $derived(gameDate(Date.parse(history[0]?.date ?? '') / 1000));
</script>

<LineChart
  label="From {ratings[0]} to {ratings.at(-1)}"
  values={ratings}
  levels={[lowest, highest]}
  plot={80}
>
  After each day with puzzles, since {since}.
</LineChart>
