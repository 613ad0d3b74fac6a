<!-- Files and folders can be dropped on any page, and text pasted. This takes them, and shows what the importer has to say. -->
<script lang="ts">
  import FileDown from '@lucide/svelte/icons/file-down';
  import { reporting } from '../ui/toasts.svelte';
  import { chosen, dropped } from './dropped';
  import { importer } from './importer.svelte';
  import ImportDetails from './ImportDetails.svelte';
  import PasteGames from './PasteGames.svelte';
  import WhoAreYou from './WhoAreYou.svelte';

  // Entering a child fires before leaving its parent, so this is 0 only outside the window.
  let depth = $state(0);

  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

  function ondrop(event: DragEvent): void {
    depth = 0;
    const transfer = event.dataTransfer;
    if (!transfer || !hasFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    void reporting(async () => {
      const files = await dropped(transfer);
      if (files.length === 0) throw new Error('There are no files in that folder.');
      await importer.bring(files);
    });
  }

  function onpaste({ target, clipboardData, defaultPrevented }: ClipboardEvent): void {
    const isForAField = target instanceof HTMLElement && target.matches(':read-write');
    if (isForAField || defaultPrevented || !clipboardData || document.querySelector('dialog[open]')) return;
    const text = clipboardData.getData('text/plain');
    if (clipboardData.files.length > 0 && !text) void importer.bring(chosen(clipboardData.files));
    // Not at once: the browser would go on to paste the text into the dialog's field a second time.
    else if (text.trim()) setTimeout(() => (importer.pasted = text));
  }
</script>

<svelte:window
  ondragenter={(event) => (depth += Number(hasFiles(event)))}
  ondragleave={() => (depth = Math.max(0, depth - 1))}
  ondragover={(event) => hasFiles(event) && event.preventDefault()}
  {ondrop}
  {onpaste}
/>

{#if depth > 0}
  <div class="veil"><p class="panel"><FileDown /> Drop to import</p></div>
{/if}
{#if importer.details}
  <ImportDetails report={importer.details} onclose={() => (importer.details = undefined)} />
{/if}
{#if importer.pasted !== undefined}
  <PasteGames text={importer.pasted} onclose={() => (importer.pasted = undefined)} />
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
