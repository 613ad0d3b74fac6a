<script lang="ts">
  import type { DrillSummary, PuzzleRound } from '../../api/schema';
  import CardGrid from '../../cards/CardGrid.svelte';
  import Page from '../../shell/Page.svelte';
  import { count } from '../../ui/format';
  import { useKeys } from '../../ui/keys.svelte';
  import { router } from '../../ui/router.svelte';
  import RoundRating from './RoundRating.svelte';
  import { startRound } from './rounds';

  let { title, round, summary }: { title: string; round: PuzzleRound; summary: DrillSummary } = $props();
  const { cards, at_first_try, missed } = $derived(summary);
  const label = $derived(round.choice ? 'Another round' : 'More puzzles');
  const back = $derived(round.choice ? '/train/puzzles' : '/');
  const more = (): unknown => startRound(round.choice ?? {});

  useKeys(() => [
    { keys: ['n'], label, run: more },
    { keys: ['Enter'], label: 'Done', run: () => router.go(back) },
  ]);
</script>

<Page {title} narrow>
  <section class="panel stack" aria-label="Summary">
    <h2>
      {#if cards === 0}No puzzle was answered
      {:else if round.choice}{at_first_try} of {count(cards, 'puzzle')} solved
      {:else}{at_first_try > 0 ? 'Solved' : 'Missed'}. There is a new one tomorrow
      {/if}
    </h2>
    <RoundRating {round} />
    <div class="row">
      <a class="button primary" href={back}>Done <kbd aria-hidden="true">Enter</kbd></a>
      <button class="button" onclick={more}>{label} <kbd aria-hidden="true">N</kbd></button>
    </div>
  </section>
  {#if missed.length > 0}
    <section class="stack tight">
      <h2>Missed</h2>
      <p class="soft">A missed puzzle is now a card, and comes back tomorrow with your others.</p>
      <CardGrid cards={missed} />
    </section>
  {/if}
</Page>

<style>
  .panel h2 {
    font-size: var(--text-xl);
  }
</style>
