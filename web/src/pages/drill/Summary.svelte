<script lang="ts">
  import { activity } from '../../api/activity.svelte';
  import type { Drill, DrillSummary } from '../../api/schema';
  import CardGrid from '../../cards/CardGrid.svelte';
  import { EXTRA_CARDS, startDrill } from '../../cards/start';
  import Page from '../../shell/Page.svelte';
  import { count } from '../../ui/format';
  import { useKeys } from '../../ui/keys.svelte';
  import { router } from '../../ui/router.svelte';
  import Stats from '../../ui/Stats.svelte';

  let { drill, summary }: { drill: Drill; summary: DrillSummary } = $props();
  const { cards, at_first_try, missed, counts } = $derived(summary);
  const waiting = $derived(counts.due + counts.new_today);

  const verdict = $derived.by((): string => {
    if (cards > 0) return `${at_first_try} of ${count(cards, 'position')} at the first try`;
    if (waiting > 0) return 'No card was answered';
    if (counts.cards > 0) return 'Nothing is due here today';
    return activity.jobs.length > 0 ? 'No cards yet' : 'No mistakes were found';
  });

  const more = (): unknown =>
    startDrill({ filter: drill.filter, order: 'due', new_cards: waiting > 0 ? undefined : EXTRA_CARDS });

  useKeys(() => [
    { keys: ['Enter'], label: 'Go to Today', run: () => router.go('/') },
    { keys: ['n'], label: 'Drill more cards', run: more, off: waiting + counts.new === 0 },
  ]);
</script>

<Page title="Drill over" narrow>
  <section class="panel stack" aria-label="Summary">
    <div>
      <p class="soft small">{drill.title}</p>
      <h2>{verdict}</h2>
    </div>
    {#if counts.cards > 0}
      <Stats
        stats={[
          ['Missed', missed.length],
          ['Left today', waiting],
          ['Due tomorrow', counts.due_tomorrow],
        ]}
      />
    {:else}
      <p class="soft">
        Check <a href="/settings">your name</a>, or <a href="/train/mine">look through more games</a>.
      </p>
    {/if}
    <div class="row">
      <a class="button primary" href="/">Done <kbd aria-hidden="true">Enter</kbd></a>
      {#if waiting + counts.new > 0}
        <button class="button" onclick={more}>
          {waiting > 0 ? 'Keep going' : `Learn ${Math.min(EXTRA_CARDS, counts.new)} more`}
          <kbd aria-hidden="true">N</kbd>
        </button>
      {/if}
    </div>
  </section>
  {#if missed.length > 0}
    <section class="stack tight">
      <h2>Worth another look</h2>
      <CardGrid cards={missed} />
    </section>
  {/if}
</Page>

<style>
  .panel h2 {
    font-size: var(--text-xl);
  }
</style>
