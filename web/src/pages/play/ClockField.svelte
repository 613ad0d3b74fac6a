<script lang="ts">
  import { untrack } from 'svelte';
  import type { GameClock } from '../../api/schema';
  import Field from '../../ui/Field.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import { clockName } from './words';

  const USUAL: GameClock[] = [
    { base: 180, increment: 2 },
    { base: 600, increment: 0 },
    { base: 900, increment: 10 },
  ];
  const NAMES = ['None', ...USUAL.map(clockName), 'Other'];

  let { clock = $bindable() }: { clock?: GameClock | null } = $props();
  const first = untrack(() => (clock ? clockName(clock) : 'None'));
  let name = $state(NAMES.includes(first) ? first : 'Other');

  function choose(chosen: string): void {
    name = chosen;
    if (chosen === 'Other') clock ??= { base: 300, increment: 0 };
    else clock = USUAL.find((usual) => clockName(usual) === chosen) ?? null;
  }
</script>

<Field name="Clock" help="It stands still while the game is not on screen.">
  <Segmented
    label="Clock"
    options={NAMES.map((value) => ({ value, label: value }))}
    value={name}
    onchange={choose}
  />
</Field>
{#if name === 'Other' && clock}
  {const { base, increment } = $derived(clock)}
  <Field name="Minutes, and seconds a move">
    <input
      type="number"
      aria-label="Minutes"
      min="0.25"
      max="180"
      step="0.25"
      required
      value={base / 60}
      onchange={({ currentTarget }) =>
        (clock = { base: Math.round(60 * Number(currentTarget.value)), increment })}
    />
    <input
      type="number"
      aria-label="Seconds a move"
      min="0"
      max="180"
      required
      value={increment}
      onchange={({ currentTarget }) => (clock = { base, increment: Math.round(Number(currentTarget.value)) })}
    />
  </Field>
{/if}
