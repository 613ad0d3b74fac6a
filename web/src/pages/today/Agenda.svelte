<!-- What is waiting today, and one button to start it. -->
<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { api, call } from '../../api/client';
  import type { Today } from '../../api/schema';
  import { settings } from '../../api/settings.svelte';
  import DeckList from '../../cards/DeckList.svelte';
  import { EXTRA_CARDS, startDrill } from '../../cards/start';
  import ChooseFiles from '../../importing/ChooseFiles.svelte';
  import SyncAll from '../../importing/SyncAll.svelte';
  import { count, duration, number } from '../../ui/format';
  import { useKeys } from '../../ui/keys.svelte';
  import Notice from '../../ui/Notice.svelte';
  import { router } from '../../ui/router.svelte';
  import Stats from '../../ui/Stats.svelte';
  import { reporting } from '../../ui/toasts.svelte';
  import RepertoireList from '../repertoires/RepertoireList.svelte';
  import DailyPuzzle from './DailyPuzzle.svelte';

  /** A rough guess, with the repeats of missed cards. */
  const SECONDS_A_CARD = 40;

  let { today }: { today: Today } = $props();
  const counts = $derived(today.counts);
  const waiting = $derived(counts.due + counts.new_today);

  const next = $derived.by((): { title: string; text: string; label?: string; run?: () => unknown } => {
    const { unfinished_drill } = today;
    const tomorrow = `${count(counts.due_tomorrow, 'card')} will be due tomorrow.`;
    if (unfinished_drill) {
      const run = (): void => router.go(`/train/drills/${unfinished_drill}`);
      return {
        title: 'You are in the middle of a drill',
        text: 'It is just as you left it.',
        label: 'Continue',
        run,
      };
    }
    if (waiting > 0) {
      const title = `${count(waiting, 'position')} to solve`;
      const text = `About ${duration(waiting * SECONDS_A_CARD)}.`;
      return { title, text, label: 'Start', run: () => startDrill({ order: 'due' }) };
    }
    if (counts.new > 0) {
      const run = (): unknown => startDrill({ order: 'due', new_cards: EXTRA_CARDS });
      return {
        title: 'Done for today',
        text: tomorrow,
        label: `Learn ${Math.min(EXTRA_CARDS, counts.new)} more`,
        run,
      };
    }
    if (today.decks.some((deck) => deck.is_being_mined))
      return { title: 'Looking for mistakes…', text: 'Cards appear as they are found.' };
    if (counts.cards > 0) return { title: 'Done for today', text: tomorrow };
    const text = `The library has ${count(today.games, 'game')}. Let the engine find where you went wrong.`;
    return { title: 'No cards yet', text, label: 'Find mistakes', run: () => router.go('/train/mine') };
  });

  useKeys(() => (next.run ? [{ keys: ['Enter'], label: next.label ?? '', run: next.run }] : []));

  const removeSamples = (): unknown => reporting(() => call(api.DELETE('/api/samples')));
</script>

<section class="panel next" aria-label="What is next">
  <div class="row apart">
    <div>
      <h2>{next.title}</h2>
      <p class="soft">{next.text}</p>
    </div>
    {#if next.run}
      <button class={['button large', { primary: next.title !== 'Done for today' }]} onclick={next.run}>
        <Play />
        {next.label} <kbd>Enter</kbd>
      </button>
    {/if}
  </div>
  <Stats
    stats={[
      ['Due', counts.due],
      ['New today', counts.new_today],
      ['Learned', counts.learned],
      ['Cards', counts.cards],
    ]}
  />
</section>

{#if counts.set_aside > 0}
  {const deck = $derived(today.decks.find((deck) => deck.counts.set_aside > 0))}
  <Notice tone="caution">
    {count(counts.set_aside, 'card')} kept being missed, and {counts.set_aside === 1 ? 'was' : 'were'} set aside.
    <a href="/train/decks/{deck?.id}?status=set_aside">Study {counts.set_aside === 1 ? 'it' : 'them'}</a>
  </Notice>
{/if}

{#if today.sample_games > 0}
  <Notice tone="accent">
    {number(today.sample_games)} of the games are generated samples.
    <button class="link" onclick={removeSamples}>Remove the samples</button>
  </Notice>
{/if}

<DailyPuzzle orLesson />

{#if today.decks.length > 0}
  <section class="stack tight">
    <h2>Decks</h2>
    <DeckList decks={today.decks} />
  </section>
{/if}

{#if today.repertoires.length > 0}
  <section class="stack tight">
    <h2>Repertoires</h2>
    <RepertoireList repertoires={today.repertoires} />
  </section>
{/if}

<div class="row apart">
  <p class="soft small">
    {count(today.games, 'game')} in the library.
    {#if settings.me.length > 0}You play as {settings.me.join(' and ')}. <a href="/settings">Change</a>{/if}
  </p>
  <div class="row"><SyncAll /><ChooseFiles label="Import games" /></div>
</div>

<style>
  .next {
    display: grid;
    gap: var(--space-5);
  }

  .next .row {
    gap: var(--space-4);
  }

  .next h2 {
    font-size: var(--text-xl);
  }
</style>
