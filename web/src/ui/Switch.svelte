<script lang="ts">
  let {
    label,
    checked,
    onchange,
  }: { label: string; checked: boolean; onchange: (checked: boolean) => void } = $props();
</script>

<input
  type="checkbox"
  role="switch"
  aria-label={label}
  {checked}
  onchange={(event) => onchange(event.currentTarget.checked)}
/>

<style>
  input {
    flex: none;
    width: 2.625rem;
    height: 1.5rem;
    margin: 0;
    border-radius: 1rem;
    background: radial-gradient(circle, var(--surface) 0.53rem, transparent 0.58rem) 0 / 1.5rem no-repeat
      var(--text-soft);
    appearance: none;
    cursor: pointer;
    transition: background var(--quick);
  }

  input:checked {
    background-color: var(--accent);
    background-position: 100%;
  }
</style>
