<!-- The actions of a game, as buttons and keys. Those that end it ask first. -->
<script lang="ts">
  import Flag from '@lucide/svelte/icons/flag';
  import Handshake from '@lucide/svelte/icons/handshake';
  import Lightbulb from '@lucide/svelte/icons/lightbulb';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { opposite } from 'chessops/util';
  import type { PlayAction, PlayView } from '../../api/schema';
  import Dialog from '../../ui/Dialog.svelte';
  import { capitalised } from '../../ui/format';
  import { keyName, useKeys } from '../../ui/keys.svelte';
  import type { Hint } from './hint.svelte';
  import type { Match } from './match.svelte';

  let { match, view, hint }: { match: Match; view: PlayView; hint: Hint } = $props();
  let question = $state.raw<{ title: string; yes: string; action: PlayAction }>();
  const isFriendly = $derived(view.terms.opponent.kind === 'friend');
  const isOver = $derived(Boolean(view.result));

  function showHint(): void {
    match.reel.go(Infinity);
    hint.more();
  }

  function offerDraw(): void {
    const title = `Does ${capitalised(opposite(match.last.turn))} accept a draw?`;
    if (isFriendly) question = { title, yes: 'Accept', action: 'offer_draw' };
    else void match.act('offer_draw');
  }

  function resign(): void {
    const title = isFriendly ? `Does ${capitalised(match.last.turn)} resign?` : 'Resign this game?';
    question = { title, yes: 'Resign', action: 'resign' };
  }

  function confirm(action: PlayAction): void {
    question = undefined;
    void match.act(action);
  }

  const controls = $derived([
    {
      keys: ['u'],
      label: 'Take back',
      Icon: Undo,
      run: () => match.act('take_back'),
      off: !view.can_take_back,
    },
    {
      keys: ['h', 't'],
      label: 'Hint',
      Icon: Lightbulb,
      run: showHint,
      off: isOver || view.is_opponents_move,
    },
    { keys: ['='], label: 'Draw', Icon: Handshake, run: offerDraw, off: isOver || view.is_draw_declined },
    { keys: ['r'], label: 'Resign', Icon: Flag, run: resign, off: isOver },
  ]);
  useKeys(() => controls);
</script>

<div class="controls">
  {#each controls as { keys: [key = ''], label, Icon, run, off } (label)}
    <button
      class="button quiet"
      title="{label} ({keyName(key)})"
      aria-keyshortcuts={key}
      disabled={off}
      onclick={run}
    >
      <Icon />{label}
    </button>
  {/each}
</div>

{#if question}
  {const { title, yes, action } = $derived(question)}
  <Dialog {title} onclose={() => (question = undefined)}>
    <div class="row">
      <button class="button primary" onclick={() => confirm(action)}>{yes}</button>
      <button class="button" onclick={() => (question = undefined)}>Play on</button>
    </div>
  </Dialog>
{/if}

<style>
  .controls {
    display: flex;
    flex: auto;
  }

  .controls .button {
    flex: auto;
    flex-direction: column;
    gap: 2px;
    padding: var(--space-1);
    font-size: var(--text-xs);
  }

  .controls :global(svg) {
    font-size: var(--text-m);
  }
</style>
