<!-- The question at a turning point, and what came of the answer. Nothing gives the best move away before that. -->
<script lang="ts">
  import MoveInput from '../../board/MoveInput.svelte';
  import { capitalised } from '../../ui/format';
  import { keyName, useKeys } from '../../ui/keys.svelte';
  import Notice from '../../ui/Notice.svelte';
  import Spinner from '../../ui/Spinner.svelte';
  import type { Attempt } from './attempt.svelte';
  import type { Walk } from './walk.svelte';

  let { walk, attempt }: { walk: Walk; attempt: Attempt } = $props();
  const { ply, move, standing, frame } = $derived(attempt);
  const next = $derived(walk.turningPointAfter(ply));
  const isDone = $derived(standing === 'right' || standing === 'shown');
  const title = $derived(attempt.verdict.value?.title);

  function leave(): void {
    [walk.retrying, walk.showsMoves] = [undefined, false];
  }

  const actions = $derived([
    {
      keys: ['Enter'],
      label: 'Next turning point',
      run: () => (walk.retrying = next),
      off: !isDone || !next,
    },
    {
      keys: ['Enter'],
      label: 'Try again',
      run: () => (attempt.tried = undefined),
      off: isDone || !attempt.tried,
    },
    { keys: ['h'], label: 'Show the answer', run: () => attempt.show(), off: isDone },
    { keys: ['Escape'], label: 'Summary', run: leave },
  ]);
  useKeys(() => actions);
</script>

<section class="stack" aria-label="Retry">
  <div>
    <h2>Find a better move for {capitalised(walk.frameAt(ply - 1).turn)}</h2>
    <p class="soft small">The game went {walk.nameOf(ply)}.</p>
  </div>
  <div role="status">
    {#if attempt.verdict.error}
      <Notice tone="bad">{attempt.verdict.error}</Notice>
    {:else if standing === 'judging'}
      <Spinner label="Looking at your move…" />
    {:else if standing === 'wrong'}
      <Notice tone="caution">{title ?? 'That is the move of the game'}.</Notice>
    {:else if isDone}
      <Notice tone={standing === 'right' ? 'good' : 'neutral'}>
        <strong>{title ?? `${move?.best.san} is the best move`}.</strong>
        {move?.explanation?.text}
      </Notice>
    {/if}
  </div>
  <div class="row">
    {#each actions.filter(({ off }) => !off) as { keys: [key = ''], label, run } (label)}
      <button class={['button', { primary: key === 'Enter' }]} onclick={run}>
        {label} <kbd aria-hidden="true">{key === 'Escape' ? 'Esc' : keyName(key)}</kbd>
      </button>
    {/each}
  </div>
  {#if standing === 'asking'}
    <div class="row"><MoveInput fen={frame.fen} onmove={(uci) => (attempt.tried = uci)} /></div>
  {/if}
</section>
