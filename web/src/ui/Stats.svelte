<!-- A few numbers side by side. -->
<script lang="ts">
  import { number } from './format';

  let { stats }: { stats: [label: string, value: number][] } = $props();
</script>

<dl>
  {#each stats as [label, value] (label)}
    <div>
      <dt class="soft small">{label}</dt>
      <dd class="figures">{number(value)}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-3) clamp(var(--space-5), 4vw, var(--space-6));
  }

  div {
    display: flex;
    flex-direction: column-reverse;
  }

  dd {
    font-size: var(--text-xl);
    font-weight: 650;
    line-height: 1.2;
  }
</style>
