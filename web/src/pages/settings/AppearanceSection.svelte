<script lang="ts">
  import type { Appearance, Theme } from '../../api/schema';
  import Field from '../../ui/Field.svelte';
  import { capitalised } from '../../ui/format';
  import Segmented from '../../ui/Segmented.svelte';
  import Switch from '../../ui/Switch.svelte';
  import Section from './Section.svelte';

  const THEMES: Theme[] = ['system', 'light', 'dark'];

  let { appearance }: { appearance: Appearance } = $props();
</script>

<Section title="Look and sound">
  {#snippet children(save)}
    <Field name="Theme">
      <Segmented
        label="Theme"
        options={THEMES.map((value) => ({ value, label: capitalised(value) }))}
        value={appearance.theme}
        onchange={(theme) => save({ appearance: { ...appearance, theme } })}
      />
    </Field>
    <Field name="Animate the pieces">
      <Switch
        label="Animate the pieces"
        checked={appearance.animation}
        onchange={(animation) => save({ appearance: { ...appearance, animation } })}
      />
    </Field>
    <Field name="Sounds" help="For a move, a capture, a check and the end of a game.">
      <Switch
        label="Sounds"
        checked={appearance.sound}
        onchange={(sound) => save({ appearance: { ...appearance, sound } })}
      />
    </Field>
  {/snippet}
</Section>
