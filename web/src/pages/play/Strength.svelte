<!-- A rating on a slider, with its number. -->
<script lang="ts">
  let {
    label,
    value = $bindable(),
    min,
    max,
  }: { label: string; value: number; min: number; max: number } = $props();
</script>

<input type="range" aria-label={label} {min} {max} step="10" bind:value />
<output class="figures">{value}</output>

<style>
  input {
    width: min(19rem, 60vw);
  }

  output {
    width: 2.75rem;
    font-weight: 600;
    text-align: right;
  }
</style>
