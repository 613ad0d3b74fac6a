<!-- A form in a dialog, which stays open with the reason if it is refused. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Dialog from './Dialog.svelte';
  import Notice from './Notice.svelte';
  import Spinner from './Spinner.svelte';
  import { Task } from './task.svelte';

  interface Props {
    title: string;
    action: string;
    /** What is said meanwhile, if it can take long. */
    doing?: string;
    onsubmit: () => unknown;
    onclose: () => void;
    children: Snippet;
  }

  let { title, action, doing, onsubmit, onclose, children }: Props = $props();
  const task = new Task();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void task.run(onsubmit, onclose);
  }
</script>

<Dialog {title} {onclose}>
  <form class="stack" onsubmit={submit} oninput={() => (task.error = undefined)}>
    {@render children()}
    {#if task.error}<Notice tone="bad">{task.error}</Notice>{/if}
    <div class="row">
      <button class="button primary" disabled={task.isBusy}>{action}</button>
      <button class="button quiet" type="button" onclick={onclose}>Cancel</button>
      {#if doing && task.isBusy}<Spinner label={doing} />{/if}
    </div>
  </form>
</Dialog>
