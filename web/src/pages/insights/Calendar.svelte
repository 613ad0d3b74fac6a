<!-- The days on which something was drilled: a column a week, as many weeks as fit. -->
<script lang="ts">
  import type { Training } from '../../api/schema';
  import { count } from '../../ui/format';
  import Panel from './Panel.svelte';
  import { dayName } from './words';

  const [TOP, DAY_MS] = [18, 86_400_000];
  const MONTH = new Intl.DateTimeFormat('en', { month: 'short', timeZone: 'UTC' });

  let { training }: { training: Training } = $props();
  let width = $state(900);
  const { today, calendar, streak } = $derived(training);
  const cell = $derived(Math.max(15, width / 52));
  const weeks = $derived(Math.round(width / cell - 0.49));
  const drilled = $derived(new Map(calendar.map((day) => [day.date, day])));
  const most = $derived(Math.max(...calendar.map(({ answers }) => answers)));
  const days = $derived.by(() => {
    const length = 7 * (weeks - 1) + ((new Date(today).getUTCDay() + 6) % 7) + 1;
    return Array.from({ length }, (_, index) => new Date(Date.parse(today) - (length - 1 - index) * DAY_MS));
  });
  const answers = $derived(calendar.reduce((sum, day) => sum + day.answers, 0));
  const note = $derived(
    answers === 0
      ? 'Each day on which you drill is marked here.'
      : `${count(answers, 'answer')} on ${count(calendar.length, 'day')} of the last year.` +
          (streak > 1 ? ` ${streak} days in a row.` : ''),
  );
</script>

<Panel title="Calendar" unit="stronger colour, more answers" {note}>
  <figure bind:clientWidth={width}>
    <svg viewBox="0 0 {width} {TOP + 7 * cell}" role="img" aria-label={note}>
      {#each days as moment, index (index)}
        {const date = $derived(moment.toISOString().slice(0, 10))}
        {const day = $derived(drilled.get(date))}
        {const x = $derived(Math.floor(index / 7) * cell)}
        {#if index % 7 === 0 && moment.getUTCDate() <= 7 && x < width - 2 * cell}
          <text {x} y="11">{MONTH.format(moment)}</text>
        {/if}
        <rect
          class={{ drilled: day }}
          {x}
          y={TOP + (index % 7) * cell}
          width={cell - 3}
          height={cell - 3}
          rx="3"
          fill-opacity={day ? 0.3 + (0.7 * day.answers) / most : 1}
        >
          {#if day}<title>{dayName(date)}: {day.right} of {day.answers} right</title>{/if}
        </rect>
      {/each}
    </svg>
  </figure>
</Panel>

<style>
  svg {
    display: block;
    width: 100%;
  }

  rect {
    fill: var(--sunken);
  }

  .drilled {
    fill: var(--accent);
  }

  text {
    fill: var(--text-soft);
    font-size: var(--text-xs);
  }
</style>
