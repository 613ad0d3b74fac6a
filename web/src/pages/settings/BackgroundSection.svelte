<script lang="ts">
  import type { BackgroundSettings } from '../../api/schema';
  import Field from '../../ui/Field.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import Switch from '../../ui/Switch.svelte';
  import Section from './Section.svelte';

  let { background }: { background: BackgroundSettings } = $props();
</script>

<Section title="New games">
  {#snippet children(save)}
    <Field
      name="Fetch them automatically"
      help="Asks your sites once a minute while you use Hindsight, and every quarter of an hour while it only runs."
    >
      <Switch
        label="Fetch new games automatically"
        checked={background.sync === true}
        onchange={(sync) => save({ background: { ...background, sync } })}
      />
    </Field>
    <Field
      name="CPU limit"
      help="The share of one core for going over them. Work that you start is not limited."
    >
      <Segmented
        label="CPU limit"
        options={[10, 25, 50, 100].map((value) => ({ value, label: `${value}%` }))}
        value={background.cpu_percent}
        onchange={(cpu_percent) => save({ background: { ...background, cpu_percent } })}
      />
    </Field>
  {/snippet}
</Section>
