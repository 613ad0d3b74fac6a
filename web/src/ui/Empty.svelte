<!-- What a list shows when it has nothing in it: why, and what to do. -->
<script lang="ts">
  import type { Component, Snippet } from 'svelte';

  let { icon: Icon, title, children }: { icon: Component; title: string; children?: Snippet } = $props();
</script>

<div class="empty panel stack">
  <span class="icon"><Icon /></span>
  <h2>{title}</h2>
  {@render children?.()}
</div>

<style>
  .empty {
    align-items: center;
    padding-block: var(--space-6);
    text-align: center;
  }

  .icon {
    display: flex;
    padding: var(--space-3);
    border-radius: 50%;
    background: var(--accent-tint);
    color: var(--accent);
    font-size: var(--text-xl);
  }
</style>
