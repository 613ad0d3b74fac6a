<!-- What a repertoire has waiting, and the buttons that drill it. -->
<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { opposite } from 'chessops/util';
  import type { RepertoireOverview } from '../../api/schema';
  import { capitalised } from '../../ui/format';
  import { useKeys } from '../../ui/keys.svelte';
  import Stats from '../../ui/Stats.svelte';
  import { reporting } from '../../ui/toasts.svelte';
  import { nextStep, rehearse, setColour } from './actions';

  let { repertoire }: { repertoire: RepertoireOverview } = $props();
  const { id, colour, counts, deck } = $derived(repertoire);
  const next = $derived(nextStep({ repertoire: id }, counts));
  const canRehearse = $derived(counts.cards > counts.new);

  useKeys(() => [
    {
      keys: ['Enter'],
      label: 'Review what is due, then learn new lines',
      run: () => next?.run(),
      off: !next,
    },
    {
      keys: ['r'],
      label: 'Rehearse any line, due or not',
      run: () => rehearse({ repertoire: id }),
      off: !canRehearse,
    },
  ]);
</script>

<section class="panel stack" aria-label="Drill">
  <div class="row apart">
    <Stats
      stats={[
        ['Due', counts.due],
        ['New', counts.new],
        ['Learned', counts.learned],
        ['Positions', counts.cards],
      ]}
    />
    <div class="row">
      {#if canRehearse && next?.label !== 'Rehearse'}
        <button
          class="button large"
          title="Any line, due or not"
          onclick={() => rehearse({ repertoire: id })}
        >
          Rehearse <kbd aria-hidden="true">R</kbd>
        </button>
      {/if}
      {#if next}
        <button class="button primary large" onclick={next.run}>
          <Play />
          {next.label} <kbd aria-hidden="true">Enter</kbd>
        </button>
      {/if}
    </div>
  </div>
  <p class="soft small">
    You play {capitalised(colour)}.
    <button class="link" onclick={() => reporting(() => setColour(id, opposite(colour)))}>
      It is for {capitalised(opposite(colour))}
    </button>
    {#if deck}· <a href="/train/decks/{deck}">The moves you have missed</a>{/if}
  </p>
</section>

<style>
  .apart {
    gap: var(--space-4);
  }
</style>
