<!-- The question at a turning point, and what came of the answer. Nothing gives the best move away before that. -->
<script lang="ts">
  import { framesOf } from '../../board/frame';
  import MoveInput from '../../board/MoveInput.svelte';
  import Moves from '../../panels/Moves.svelte';
  import { capitalised } from '../../ui/format';
  import { keyName, useKeys } from '../../ui/keys.svelte';
  import Notice from '../../ui/Notice.svelte';
  import Spinner from '../../ui/Spinner.svelte';
  import type { Attempt } from './attempt.svelte';
  import type { Walk } from './walk.svelte';

  let { walk, attempt }: { walk: Walk; attempt: Attempt } = $props();
  const { ply, move, standing, frame } = $derived(attempt);
  const before = $derived(walk.frameAt(ply - 1));
  const next = $derived(walk.turningPointAfter(ply));
  const isDone = $derived(standing === 'right' || standing === 'shown');
  const title = $derived(attempt.verdict.value?.title);
  const bestLine = $derived(
    framesOf(before.fen, move?.best_line ?? []).flatMap(({ move }) => move?.san ?? []),
  );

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
    {
      keys: ['t'],
      label: 'Hint',
      run: () => attempt.reveal('piece'),
      off: isDone || attempt.revealed === 'piece',
    },
    { keys: ['h'], label: 'Show the answer', run: () => attempt.reveal('move'), off: isDone },
    { keys: ['Escape'], label: 'Summary', run: leave },
  ]);
  useKeys(() => actions);
</script>

<section class="stack" aria-label="Retry">
  <div>
    <h2>{isDone ? 'The answer' : 'Find a better move'} for {capitalised(before.turn)}</h2>
    <p class="soft small">The game went {walk.nameOf(ply)}.</p>
  </div>
  <div role="status">
    {#if attempt.verdict.error}
      <Notice tone="bad">{attempt.verdict.error}</Notice>
    {:else if standing === 'judging'}
      <Spinner label="Looking at your move…" />
    {:else if standing === 'wrong'}
      <Notice tone="caution">
        <strong>{title ?? 'That is the move of the game'}.</strong>
        {attempt.objection}
      </Notice>
    {:else if isDone}
      <Notice tone={standing === 'right' ? 'good' : 'neutral'}>
        <strong>{title ?? `${move?.best.san} is the best move`}.</strong>
        {move?.explanation?.text}
      </Notice>
    {/if}
  </div>
  {#if isDone}
    <p class="small">
      <span class="badge figures">{walk.review.positions[ply - 1]?.evaluation.text}</span>
      <Moves from={before} moves={bestLine} />
    </p>
  {/if}
  <div class="stack tight">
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
