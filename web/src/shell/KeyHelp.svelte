<script lang="ts">
  import BookOpen from '@lucide/svelte/icons/book-open';
  import Dialog from '../ui/Dialog.svelte';
  import { bindings, keysOf } from '../ui/commands.svelte';
  import { captionOf } from '../ui/keys';
  import { router } from '../ui/router.svelte';
  import { guideTo } from './routes';

  let { onclose }: { onclose: () => void } = $props();
</script>

<Dialog title="Help" {onclose}>
  <a class="button primary" href={guideTo(router.path)} onclick={onclose}>
    <BookOpen /> Read about this page in the guide
  </a>
  <h3>Keys on this page</h3>
  <dl class="small">
    {#each bindings() as command, index (index)}
      <dt class="row">
        {#each keysOf(command) as key (key)}<kbd>{captionOf(key)}</kbd>{/each}
      </dt>
      <dd>{command.label}</dd>
    {/each}
  </dl>
  <p class="soft small">On a board, just type a move and press Enter.</p>
</Dialog>

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: var(--space-2) var(--space-5);
  }
</style>
