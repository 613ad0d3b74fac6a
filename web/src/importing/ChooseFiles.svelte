<!-- A button that opens the file chooser, with the key I. -->
<script lang="ts">
  import Upload from '@lucide/svelte/icons/upload';
  import { useKeys } from '../ui/keys.svelte';
  import { chosen } from './dropped';
  import { importer } from './importer.svelte';

  let { label, primary = false }: { label: string; primary?: boolean } = $props();
  let input = $state<HTMLInputElement>();

  useKeys(() => [{ keys: ['i'], label: 'Import games', run: () => input?.click() }]);

  function onchange({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    void importer.bring(chosen(currentTarget.files ?? []));
    // So that choosing the same file again is a change too.
    currentTarget.value = '';
  }
</script>

<input type="file" multiple hidden bind:this={input} {onchange} />
<button
  class={['button', { primary }]}
  disabled={importer.reading !== undefined}
  onclick={() => input?.click()}
>
  <Upload />
  {label}
</button>
