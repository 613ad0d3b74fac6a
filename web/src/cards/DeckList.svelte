<!-- Decks, each with what it has waiting and the one thing to do about it. -->
<script lang="ts">
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import { activity } from '../api/activity.svelte';
  import { api, call, withId } from '../api/client';
  import type { Deck } from '../api/schema';
  import { count, number } from '../ui/format';
  import { reporting } from '../ui/toasts.svelte';
  import { startDrill } from './start';

  let { decks }: { decks: Deck[] } = $props();

  const update = (deck: Deck): unknown =>
    reporting(() => call(api.POST('/api/decks/{id}/update', withId(deck.id))));
</script>

<ul class="stack tight" aria-label="Decks">
  {#each decks as deck (deck.id)}
    {const { cards, learned, due, new_today } = $derived(deck.counts)}
    <li class="row">
      <a href="/train/decks/{deck.id}">
        <h3>{deck.name}</h3>
        <span class="soft small figures">{count(cards, 'card')} · {number(learned)} learned</span>
      </a>
      <div class="row">
        {#if due > 0}<span class="badge" data-tone="accent">{number(due)} due</span>{/if}
        {#if new_today > 0}<span class="badge">{number(new_today)} new</span>{/if}
        {#if deck.unmined_games > 0 && !activity.jobs.some((job) => job.deck === deck.id)}
          <button class="button" onclick={() => update(deck)}>
            <RefreshCw /> Update ({count(deck.unmined_games, 'game')} to mine)
          </button>
        {/if}
        {#if due + new_today > 0}
          <button
            class="button"
            aria-label="Drill {deck.name}"
            onclick={() => startDrill({ filter: { deck: deck.id }, order: 'due' })}
          >
            Drill
          </button>
        {/if}
      </div>
    </li>
  {/each}
</ul>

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

  /* The whole row leads to the deck. */
  a::after {
    position: absolute;
    inset: 0;
    content: '';
  }

  .button {
    position: relative;
  }
</style>
