<!-- One row of a form: what it is on the left, and its control, which has a label of its own, on the right. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  /** More characters than this would make a tall, narrow column on a phone. */
  const LONG_HELP = 120;
  let { name, help, children }: { name: string; help?: string; children: Snippet } = $props();
</script>

<div class="field">
  <div class={['words', { long: help && help.length > LONG_HELP }]}>
    <div class="name">{name}</div>
    {#if help}<p class="soft small">{help}</p>{/if}
  </div>
  <div class="row">{@render children()}</div>
</div>

<style>
  .field {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2) var(--space-5);
    align-items: center;
  }

  .words {
    flex: 1 1 11rem;
  }

  .long {
    flex-basis: 16rem;
  }

  .name {
    font-weight: 550;
  }

  .row {
    max-width: 100%;
  }
</style>
