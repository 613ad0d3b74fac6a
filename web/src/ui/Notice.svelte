<!-- A remark in a tinted box. Its icon says what its colour says. -->
<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';

  const ICONS = { neutral: Info, accent: Info, good: CircleCheck, caution: TriangleAlert, bad: CircleAlert };

  let { tone = 'neutral', children }: { tone?: keyof typeof ICONS; children: Snippet } = $props();
  const Icon = $derived(ICONS[tone]);
</script>

<div class="notice" data-tone={tone} role={tone === 'bad' ? 'alert' : undefined}>
  <span class="icon"><Icon /></span>
  <div>{@render children()}</div>
</div>

<style>
  .notice {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: var(--space-2);
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius);
    background: var(--tint);
    font-size: var(--text-s);
  }

  .icon {
    color: var(--tone);
  }
</style>
