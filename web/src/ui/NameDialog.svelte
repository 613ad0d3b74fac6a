<!-- Asks for a name, and stays open with the reason if it is refused. -->
<script lang="ts">
  import { messageOf } from '../api/client';
  import Dialog from './Dialog.svelte';
  import Notice from './Notice.svelte';

  interface Props {
    title: string;
    action: string;
    help?: string;
    name?: string;
    onsubmit: (name: string) => Promise<unknown>;
    onclose: () => void;
  }

  let { title, action, help, name = '', onsubmit, onclose }: Props = $props();
  let error = $state<string>();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onsubmit(name).then(onclose, (failure: unknown) => (error = messageOf(failure)));
  }
</script>

<Dialog {title} {onclose}>
  <form class="stack" onsubmit={submit}>
    {#if help}<p class="soft small">{help}</p>{/if}
    <input
      aria-label="Name"
      bind:value={name}
      required
      maxlength="200"
      onfocus={(event) => event.currentTarget.select()}
    />
    {#if error}<Notice tone="bad">{error}</Notice>{/if}
    <div class="row">
      <button class="button primary">{action}</button>
      <button class="button quiet" type="button" onclick={onclose}>Cancel</button>
    </div>
  </form>
</Dialog>
