<!-- How the search for the whole game is going. -->
<script lang="ts">
  import { count, number } from '../../ui/format';
  import Notice from '../../ui/Notice.svelte';
  import { WholeSearch } from './whole.svelte';

  let { whole }: { whole: WholeSearch } = $props();
  const { search, game, plies, hasMoves } = $derived(whole);
  const answer = $derived(search?.report?.answer);
  const length = $derived(count(Math.ceil(plies / 2), 'move'));
</script>

{#if search && (search.error || search.report || ['running', 'stopped'].includes(search.stage))}
  <section class="stack tight small" aria-label="The whole game">
    {#if search.error}
      <Notice tone="bad">{search.error}</Notice>
    {:else if search.stage === 'running'}
      <progress aria-label="Reconstructing" value={search.report?.progress ?? 0}></progress>
      <p class="soft figures">
        {game
          ? `Found a game of ${length}. Looking for a more natural one…`
          : `Searching backwards: ${number(search.report?.positions ?? 0)} positions…`}
      </p>
    {:else if game}
      <p role="status">
        <strong>
          A game of {length} leads here{hasMoves ? ', counting the moves taken back' : ''}.
        </strong> It is one way to get here, and need not be the game that was played. A longer search may find
        a more natural one.
      </p>
    {:else if answer?.verdict === 'impossible'}
      <Notice tone="caution"><strong>This position cannot arise in a game.</strong> {answer.reason}</Notice>
    {:else if search.stage === 'ended'}
      <p role="status">No game was found in the time, and no proof that there is none.</p>
    {:else if search.stage === 'stopped'}
      <p role="status">Stopped before a game was found.</p>
    {/if}
  </section>
{/if}
