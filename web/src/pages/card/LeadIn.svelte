<!-- For a card with no game behind it: gives it a reconstructed one, or takes that away. -->
<script lang="ts">
  import { api, call, messageOf, withId } from '../../api/client';
  import type { LeadInState } from '../../api/schema';
  import { useKeys } from '../../ui/keys.svelte';
  import Notice from '../../ui/Notice.svelte';

  let { id, leadIn, onchange }: { id: number; leadIn: LeadInState; onchange: () => Promise<void> } = $props();
  let isBusy = $state(false);
  let error = $state<string>();
  const isMissing = $derived(leadIn === 'missing');

  async function toggle(): Promise<void> {
    [isBusy, error] = [true, undefined];
    try {
      const path = '/api/cards/{id}/lead-in';
      await call(isMissing ? api.POST(path, withId(id)) : api.DELETE(path, withId(id)));
      await onchange();
    } catch (failure) {
      error = messageOf(failure);
    }
    isBusy = false;
  }

  useKeys(() => [{ keys: ['l'], label: 'Reconstruct a lead-in, or remove it', run: toggle, off: isBusy }]);
</script>

<section class="stack tight" aria-label="Lead-in">
  <h2>Lead-in</h2>
  <p class="soft small" role="status">
    {isMissing
      ? 'No game leads up to this card. A reconstructed one lets you see the position arise when you drill it.'
      : 'The moves before this card are reconstructed: one way to get here, and not a game that was played.'}
  </p>
  {#if error}<Notice tone="bad">{error}</Notice>{/if}
  <p>
    <button class="button" disabled={isBusy} onclick={toggle}>
      {!isMissing ? 'Remove the lead-in' : isBusy ? 'Reconstructing…' : 'Reconstruct a lead-in'}
      <kbd aria-hidden="true">L</kbd>
    </button>
  </p>
</section>

<style>
  h2 {
    font-size: var(--text-m);
  }
</style>
