<!-- Values at even distances, joined by a line, over a grid. It is as wide as its place. -->
<script lang="ts" module>
  export interface Scales {
    x: (index: number) => number;
    y: (value: number) => number;
    left: number;
    right: number;
    /** The middle of the strip under the plot. */
    foot: number;
  }
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    /** The line passes over those that are missing. */
    values: (number | null | undefined)[];
    /** The lines of the grid, from the bottom of the plot. */
    levels: number[];
    /** The value at its top, if that is not the last level. */
    most?: number;
    unit?: string;
    plot?: number;
    width?: number;
    /** More to draw, in a `<g>`, for which there is a strip under the plot too. */
    marks?: Snippet<[Scales]>;
    /** The caption. */
    children: Snippet;
  }

  const [LEFT, EDGE, STRIP] = [40, 8, 24];

  let {
    label,
    values,
    levels,
    most,
    unit = '',
    plot = 140,
    width = $bindable(600),
    marks,
    children,
  }: Props = $props();

  const height = $derived(plot + 2 * EDGE + (marks ? STRIP : 0));
  const [bottom, top] = $derived([levels[0] ?? 0, most ?? levels.at(-1) ?? 1]);
  const x = (index: number): number => LEFT + ((index + 0.5) * (width - LEFT)) / values.length;
  const y = (value: number): number => EDGE + (plot * (top - value)) / (top - bottom);
  const points = $derived(values.flatMap((value, index) => (value == null ? [] : `${x(index)},${y(value)}`)));
</script>

<figure bind:clientWidth={width}>
  <svg viewBox="0 0 {width} {height}" {height} role={marks ? 'group' : 'img'} aria-label={label}>
    {#each levels as level (level)}
      <line x1={LEFT} x2={width} y1={y(level)} y2={y(level)} />
      <text x={LEFT - 4} y={y(level)} text-anchor="end">{level}{unit}</text>
    {/each}
    <polyline points={points.join(' ')} />
    {@render marks?.({ x, y, left: LEFT, right: width, foot: height - STRIP / 2 })}
  </svg>
  <figcaption class="soft small figures">{@render children()}</figcaption>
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

  svg :global(text) {
    fill: var(--text-soft);
    font-size: var(--text-xs);
    dominant-baseline: central;
  }
</style>
