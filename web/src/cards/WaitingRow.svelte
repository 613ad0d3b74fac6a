<!-- A deck or a repertoire in a list, with what it has waiting. The whole row leads to its page. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Counts } from '../api/schema';
  import { number } from '../ui/format';

  interface Props {
    href: string;
    name: string;
    detail: string;
    counts: Pick<Counts, 'due' | 'new_today'>;
    /** Buttons. */
    children: Snippet;
  }

  let { href, name, detail, counts, children }: Props = $props();
</script>

<li class="row">
  <a {href}>
    <h3>{name}</h3>
    <span class="soft small figures">{detail}</span>
  </a>
  <div class="row">
    {#if counts.due > 0}<span class="badge" data-tone="accent">{number(counts.due)} due</span>{/if}
    {#if counts.new_today > 0}<span
        class="badge"
        title="If you drill this alone: all decks share the day’s new cards"
      >
        {number(counts.new_today)} new
      </span>{/if}
    {@render children()}
  </div>
</li>

<style>
  li {
    position: relative;
    padding: var(--space-3) var(--space-4);
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
  }

  li:has(a:hover) {
    border-color: var(--accent);
  }

  a {
    flex: 1 1 10rem;
    min-width: 0;
    color: inherit;
    text-decoration: none;
  }

  a::after {
    position: absolute;
    inset: 0;
    content: '';
  }

  li :global(.button) {
    position: relative;
  }
</style>
