<!-- The frame of one chart. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, unit, note, children }: { title: string; unit?: string; note?: string; children: Snippet } =
    $props();
</script>

<section class="panel stack tight" aria-label={title}>
  <header class="row apart">
    <h3>{title}</h3>
    {#if unit}<span class="soft small">{unit}</span>{/if}
  </header>
  {#if note}<p class="soft small">{note}</p>{/if}
  {@render children()}
</section>

<style>
  section {
    min-width: 0;
  }

  header {
    align-items: baseline;
  }
</style>
