<!-- What the coach says about the card, with the buttons between the verdict and the details. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Eye from '@lucide/svelte/icons/eye';
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import type { Turn } from '../../api/schema';
  import GameLine from '../../cards/GameLine.svelte';
  import Remark from '../../cards/Remark.svelte';
  import { count, inDays } from '../../ui/format';
  import Notice from '../../ui/Notice.svelte';
  import Spinner from '../../ui/Spinner.svelte';

  const ICONS = { good: Check, bad: X, neutral: Eye };

  let { turn, pending, children }: { turn: Turn; pending?: string; children: Snippet } = $props();
  const { message, notes, asking, orientation } = $derived(turn.scene);
  const Icon = $derived(ICONS[message.tone]);
</script>

<div class="message" data-tone={message.tone} role="status">
  {#if asking}
    <span class="icon cg-wrap"><piece class="king {orientation}"></piece></span>
  {:else}
    <span class="icon"><Icon /></span>
  {/if}
  <div>
    <h2>{message.title}</h2>
    <p>{message.text}</p>
  </div>
</div>

{@render children()}

{#if pending === 'answer' || pending === 'card'}
  <Spinner label={pending === 'answer' ? 'Checking your move…' : 'Preparing the next card…'} />
{/if}
{#each notes as note (note.title)}<Remark message={note} />{/each}
{#if turn.source}
  {const { card, occurrence } = $derived(turn.source)}
  {#if occurrence}<GameLine {occurrence} />{/if}
  {#if card.status === 'set_aside'}
    <Notice tone="caution">
      This card keeps being missed, so it is set aside. <a href="/train/cards/{card.id}?view=answer">
        Study it
      </a>
    </Notice>
  {:else}
    <p class="soft small">
      {#if card.games > 1}You went wrong here in {card.games} games.{/if}
      {#if turn.rights_owed > 0}
        It comes back in this drill, for {count(turn.rights_owed, 'more right answer')}{card.due_in_days
          ? `, and again ${inDays(card.due_in_days)}`
          : ''}.
      {:else if card.due_in_days != null}
        {card.status === 'learned' ? 'Learned.' : ''} Back {inDays(card.due_in_days)}.
      {/if}
      <a href="/train/cards/{card.id}?view=answer">Open the card</a>
    </p>
  {/if}
{/if}

<style>
  .message {
    display: grid;
    flex: none;
    grid-template-columns: auto minmax(0, 1fr);
    gap: var(--space-3);
    min-height: 7.25rem;
    padding: var(--space-4);
    border-radius: var(--radius);
    background: var(--tint);
  }

  .icon {
    display: grid;
    place-items: center;
    width: 2.25rem;
    height: 2.25rem;
    border-radius: 50%;
    background: var(--tone);
    color: var(--surface);
    font-size: var(--text-l);
  }

  .icon.cg-wrap {
    border-radius: var(--radius-s);
    background: var(--square-light);
  }

  .icon piece {
    width: 100%;
    height: 100%;
  }

  h2 {
    margin: 0.35rem 0 var(--space-1);
  }

  @media (orientation: portrait) {
    .message {
      min-height: 0;
      padding: var(--space-2) var(--space-3);
      font-size: var(--text-s);
    }

    h2 {
      margin: 0;
      font-size: var(--text-m);
    }
  }
</style>
