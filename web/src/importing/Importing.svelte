<!-- Files can be dropped on any page. This takes them, and shows what the importer has to say. -->
<script lang="ts">
  import FileDown from '@lucide/svelte/icons/file-down';
  import { importer } from './importer.svelte';
  import ImportDetails from './ImportDetails.svelte';
  import WhoAreYou from './WhoAreYou.svelte';

  // Entering a child fires before leaving its parent, so this is 0 only outside the window.
  let depth = $state(0);

  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

  function ondrop(event: DragEvent): void {
    depth = 0;
    if (!hasFiles(event)) return;
    event.preventDefault();
    void importer.bring([...(event.dataTransfer?.files ?? [])]);
  }
</script>

<svelte:window
  ondragenter={(event) => (depth += Number(hasFiles(event)))}
  ondragleave={() => (depth = Math.max(0, depth - 1))}
  ondragover={(event) => hasFiles(event) && event.preventDefault()}
  {ondrop}
/>

{#if depth > 0}
  <div class="veil"><p class="panel"><FileDown /> Drop to import your games</p></div>
{/if}
{#if importer.details}
  <ImportDetails report={importer.details} onclose={() => (importer.details = undefined)} />
{/if}
{#if importer.askingWho}
  <WhoAreYou {...importer.askingWho} onclose={() => (importer.askingWho = undefined)} />
{/if}

<style>
  .veil {
    position: fixed;
    inset: 0;
    z-index: 40;
    display: grid;
    place-items: center;
    background: var(--veil);
    pointer-events: none;
  }

  p {
    padding: var(--space-6);
    border: 2px dashed var(--accent);
    font-size: var(--text-l);
    font-weight: 600;
  }
</style>
