<!-- One choice of a few, all in view. -->
<script lang="ts" generics="T">
  interface Props {
    label: string;
    options: readonly { value: T; label: string; detail?: string }[];
    value: T;
    onchange: (value: T) => void;
  }

  let { label, options, value, onchange }: Props = $props();
  const name = $props.id();
</script>

<div class="segmented" role="radiogroup" aria-label={label}>
  {#each options as option (option.label)}
    <label>
      <input type="radio" {name} checked={option.value === value} onchange={() => onchange(option.value)} />
      {option.label}
      {#if option.detail}<small>{option.detail}</small>{/if}
    </label>
  {/each}
</div>

<style>
  .segmented {
    display: inline-flex;
    max-width: 100%;
    padding: 3px;
    border-radius: var(--radius);
    background: var(--sunken);
  }

  label {
    position: relative;
    display: grid;
    flex: auto;
    place-content: center;
    min-height: 2.125rem;
    padding: var(--space-1) var(--space-3);
    border-radius: calc(var(--radius) - 2px);
    color: var(--text-soft);
    font-size: var(--text-s);
    font-weight: 550;
    text-align: center;
  }

  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    opacity: 0;
    cursor: pointer;
  }

  small {
    font-size: var(--text-xs);
    font-weight: 400;
  }

  label:has(:checked) {
    background: var(--surface);
    box-shadow: 0 0 0 1px var(--line-strong);
    color: var(--text);
  }

  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }
</style>
