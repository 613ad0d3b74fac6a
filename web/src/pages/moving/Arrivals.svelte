<!-- What came in, each with the way to it, and what did not. -->
<script lang="ts">
  import type { MovedIn } from '../../api/schema';
  import { summary } from '../../importing/importer.svelte';
  import SkippedList from '../../importing/SkippedList.svelte';
  import { count, number } from '../../ui/format';

  let { moved }: { moved: MovedIn } = $props();
  const { decks, games, repertoires, endgames } = $derived(moved);

  const rows = $derived([
    ...decks.map(({ id, deck, cards, learned }) => ({
      href: `/train/decks/${id}`,
      name: deck,
      text: `A deck of ${count(cards, 'card')}, ${number(learned)} learned.`,
    })),
    ...repertoires.map(({ id, name, colour, cards, updated }) => ({
      href: `/openings/repertoires/${id}`,
      name,
      text: `${updated ? 'A new version of the' : 'A'} ${colour} repertoire, with ${count(cards, 'position')}.`,
    })),
    ...endgames.map(({ deck, name, added, duplicates }) => ({
      href: `/train/decks/${deck}`,
      name,
      text: `A deck of ${count(added + duplicates, 'ending')}.`,
    })),
    ...(games ? [{ href: '/games', name: 'Games', text: summary(games) }] : []),
  ]);
  const skipped = $derived(
    [moved, ...decks, ...repertoires, ...endgames, games].flatMap((part) => part?.skipped ?? []),
  );
</script>

<section class="panel stack" aria-label="What came in">
  <div class="row apart">
    <h2>What came in</h2>
    <a class="button primary" href="/">Go to Today</a>
  </div>
  <table>
    <tbody>
      {#each rows as { href, name, text }, index (index)}
        <tr><th scope="row"><a {href}>{name}</a></th><td>{text}</td></tr>
      {/each}
    </tbody>
  </table>
</section>

{#if skipped.length > 0}
  <section class="panel stack">
    <h2>What was left out</h2>
    <SkippedList {skipped} />
  </section>
{/if}

<style>
  th {
    padding-left: 0;
    overflow-wrap: anywhere;
  }
</style>
