<script lang="ts">
  import Dialog from '../ui/Dialog.svelte';
  import { bindings, keyName } from '../ui/keys.svelte';

  let { onclose }: { onclose: () => void } = $props();
</script>

<Dialog title="Keys on this page" {onclose}>
  <dl class="small">
    {#each bindings() as { keys, label }, index (index)}
      <dt class="row">
        {#each keys as key (key)}<kbd>{keyName(key)}</kbd>{/each}
      </dt>
      <dd>{label}</dd>
    {/each}
  </dl>
</Dialog>

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: var(--space-2) var(--space-5);
  }
</style>
