<script lang="ts">
  import type { OpponentLevel, PlayChoices } from '../../api/schema';
  import Field from '../../ui/Field.svelte';
  import { capitalised } from '../../ui/format';
  import Segmented from '../../ui/Segmented.svelte';
  import Strength from './Strength.svelte';
  import { STYLES } from './words';

  interface Props {
    choices: Pick<PlayChoices, 'rating' | 'style'>;
    levels: OpponentLevel[];
  }

  let { choices = $bindable(), levels }: Props = $props();
  const ratings = $derived(levels.map(({ rating }) => rating));
</script>

<Field name="Level">
  <div class="levels">
    <Segmented
      label="Level"
      options={levels.map(({ name, rating }) => ({ value: rating, label: name, detail: String(rating) }))}
      value={choices.rating}
      onchange={(rating) => (choices.rating = rating)}
    />
  </div>
</Field>
<Field name="Rating" help="It errs as Lichess players of this rating do.">
  <Strength
    label="Rating"
    bind:value={choices.rating}
    min={Math.min(...ratings)}
    max={Math.max(...ratings)}
  />
</Field>
<Field name="Style" help={STYLES[choices.style]}>
  <select aria-label="Style" bind:value={choices.style}>
    {#each Object.keys(STYLES) as style (style)}<option value={style}>{capitalised(style)}</option>{/each}
  </select>
</Field>

<style>
  @media (width < 30rem) {
    .levels :global(label) {
      padding-inline: var(--space-2);
    }
  }
</style>
