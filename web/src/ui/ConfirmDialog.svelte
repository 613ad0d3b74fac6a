<!-- Asks before something that cannot be undone, and stays open with the reason if it is refused. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { messageOf } from '../api/client';
  import Dialog from './Dialog.svelte';
  import Notice from './Notice.svelte';

  interface Props {
    title: string;
    action: string;
    onconfirm: () => Promise<unknown>;
    onclose: () => void;
    children: Snippet;
  }

  let { title, action, onconfirm, onclose, children }: Props = $props();
  let error = $state<string>();
  let isBusy = $state(false);

  async function confirm(): Promise<void> {
    isBusy = true;
    await onconfirm().then(onclose, (failure: unknown) => (error = messageOf(failure)));
    isBusy = false;
  }
</script>

<Dialog {title} {onclose}>
  <p>{@render children()}</p>
  {#if error}<Notice tone="bad">{error}</Notice>{/if}
  <div class="row">
    <button class="button" onclick={onclose}>Cancel</button>
    <button class="button confirm" data-tone="bad" disabled={isBusy} onclick={confirm}>{action}</button>
  </div>
</Dialog>

<style>
  .confirm {
    border-color: var(--tone);
    background: var(--tint);
    color: var(--tone);
  }
</style>
