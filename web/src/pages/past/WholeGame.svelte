<!-- Reconstructs a game that ends with the position and the moves that were taken back from it. -->
<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { Opening } from '../../shell/addresses';
  import { count, number } from '../../ui/format';
  import { useKeys } from '../../ui/keys.svelte';
  import Notice from '../../ui/Notice.svelte';
  import { reporting } from '../../ui/toasts.svelte';
  import { openGameIn } from '../analyse/open';
  import { Search } from './search.svelte';

  const [FIRST_SECONDS, LONGER_SECONDS] = [5, 60];
  let { fen, moves, side }: { fen: string; moves: string[]; side: Opening['side'] } = $props();
  const search = untrack(() => new Search({ fen, moves }));
  onDestroy(() => search.stop());

  const answer = $derived(search.report?.answer);
  const game = $derived(answer?.verdict === 'reached' ? answer : undefined);
  const plies = $derived(game?.moves.split(' ').filter(Boolean).length ?? 0);
  const length = $derived(count(Math.ceil(plies / 2), 'move'));
  const isRunning = $derived(search.stage === 'running');
  const isLonger = $derived(search.stage === 'ended' && !search.error);

  function toggle(): void {
    if (isRunning) search.stop();
    else void search.start({ fen, moves, seconds: isLonger ? LONGER_SECONDS : FIRST_SECONDS });
  }

  let isOpening = false;
  async function open(): Promise<void> {
    if (!game || isOpening) return;
    const file = new Blob([game.pgn]);
    isOpening = true;
    await reporting(() => openGameIn(file, 0, { ply: plies, side }));
    isOpening = false;
  }

  useKeys(() => [
    { keys: ['r'], label: 'Reconstruct the whole game, or stop', run: toggle },
    { keys: ['Enter'], label: 'Open the reconstructed game', run: open, off: !game },
  ]);
</script>

<section class="stack tight small" aria-label="The whole game">
  {#if search.error}
    <Notice tone="bad">{search.error}</Notice>
  {:else if isRunning}
    <progress aria-label="Reconstructing" value={search.report?.progress ?? 0}></progress>
    <p class="soft figures">
      {game
        ? `Found a game of ${length}. Looking for a more natural one…`
        : `Searching backwards: ${number(search.report?.positions ?? 0)} positions…`}
    </p>
  {:else if game}
    <p role="status">
      <strong>
        A game of {length} leads here{moves.length > 0 ? ', and on through the moves taken back' : ''}.
      </strong> It is one way to get here, and not the game that was played.
    </p>
  {:else if answer?.verdict === 'impossible'}
    <Notice tone="caution"><strong>This position cannot arise in a game.</strong> {answer.reason}</Notice>
  {:else if search.stage === 'ended'}
    <p role="status">No game was found in the time, and no proof that there is none.</p>
  {:else if search.stage === 'stopped'}
    <p role="status">Stopped before a game was found.</p>
  {/if}
  <div class="row">
    {#if game}
      <button class="button primary" onclick={open}>Open the game <kbd aria-hidden="true">Enter</kbd></button>
    {/if}
    <button class={['button', { primary: !game && !isRunning }]} onclick={toggle}>
      {isRunning ? 'Stop' : isLonger ? 'Try for a minute' : 'Reconstruct the whole game'}
      <kbd aria-hidden="true">R</kbd>
    </button>
  </div>
</section>

<style>
  .button {
    flex: auto;
  }
</style>
