<script lang="ts">
  import type { Feed } from '../api/feed.svelte';
  import { number, percent } from '../ui/format';

  let { feed, onplay }: { feed: Feed<'book'>; onplay: (uci: string) => void } = $props();
  const page = $derived(feed.value);
</script>

<section class="small" aria-label="Book">
  <h2 title={page?.opening}>{page ? (page.opening ?? 'No named opening') : ''}</h2>
  <div class="row">
    {#each page?.moves ?? [] as { uci, san, weight, share } (uci)}
      <button style:--share={percent(share)} title="Weight {number(weight)}" onclick={() => onplay(uci)}>
        <strong>{san}</strong> <span class="figures">{percent(share)}</span>
      </button>
    {:else}
      <p class="soft">
        {#if page?.moves}Out of book.{:else if page}
          For book moves, <a href="/settings">choose a Polyglot book</a>.
        {:else}{feed.error}{/if}
      </p>
    {/each}
  </div>
</section>

<style>
  h2 {
    height: 1.5rem;
    overflow: hidden;
    font-size: inherit;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .row {
    gap: var(--space-1);
    min-height: 1.85rem;
  }

  button {
    padding: var(--space-1) var(--space-2);
    border: 0;
    border-radius: var(--radius-s);
    background: linear-gradient(var(--accent) 0 0) bottom left / var(--share) 2px no-repeat var(--sunken);
    cursor: pointer;
  }
</style>
