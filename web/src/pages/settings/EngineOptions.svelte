<!-- The options that the engine itself lists. Only those that differ from its defaults are kept. -->
<script lang="ts">
  import type { EngineOption } from '../../api/schema';
  import Field from '../../ui/Field.svelte';
  import Switch from '../../ui/Switch.svelte';

  interface Props {
    options: EngineOption[];
    values: Record<string, string>;
    onchange: (values: Record<string, string>) => void;
  }

  let { options, values, onchange }: Props = $props();

  function set(option: EngineOption, value: string): void {
    const others = Object.entries(values).filter(([name]) => name !== option.name);
    onchange(
      Object.fromEntries(
        value === option.default || value === '' ? others : [...others, [option.name, value]],
      ),
    );
  }
</script>

<details>
  <summary>Engine options</summary>
  <div class="stack tight">
    {#each options as option (option.name)}
      {const { name, kind, min, max, choices } = $derived(option)}
      {const value = $derived(values[name] ?? option.default)}
      <Field {name}>
        {#if kind === 'switch'}
          <Switch
            label={name}
            checked={value === 'true'}
            onchange={(checked) => set(option, String(checked))}
          />
        {:else if kind === 'choice'}
          <select aria-label={name} {value} onchange={(event) => set(option, event.currentTarget.value)}>
            {#each choices as choice (choice)}<option>{choice}</option>{/each}
          </select>
        {:else}
          <input
            type={kind}
            aria-label={name}
            {min}
            {max}
            {value}
            onchange={({ currentTarget }) =>
              currentTarget.reportValidity() && set(option, currentTarget.value)}
          />
        {/if}
      </Field>
    {/each}
  </div>
</details>
