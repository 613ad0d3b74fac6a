<!-- A form that sends its lines somewhere, and stays open with the reason if they are refused. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { messageOf } from '../../api/client';
  import Dialog from '../../ui/Dialog.svelte';
  import Notice from '../../ui/Notice.svelte';
  import Spinner from '../../ui/Spinner.svelte';

  interface Props {
    title: string;
    action: string;
    onsubmit: () => Promise<unknown>;
    onclose: () => void;
    children: Snippet;
  }

  let { title, action, onsubmit, onclose, children }: Props = $props();
  let error = $state<string>();
  let isBusy = $state(false);

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    [isBusy, error] = [true, undefined];
    await onsubmit().then(onclose, (failure: unknown) => (error = messageOf(failure)));
    isBusy = false;
  }
</script>

<Dialog {title} {onclose}>
  <form class="stack" onsubmit={submit} oninput={() => (error = undefined)}>
    {@render children()}
    {#if error}<Notice tone="bad">{error}</Notice>{/if}
    <div class="row">
      <button class="button primary" disabled={isBusy}>{action}</button>
      <button class="button quiet" type="button" onclick={onclose}>Cancel</button>
      {#if isBusy}<Spinner label="Reading the lines…" />{/if}
    </div>
  </form>
</Dialog>
