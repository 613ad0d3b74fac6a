<!-- The two ways to get puzzles. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import FileButton from '../../ui/FileButton.svelte';
  import { useKeys } from '../../ui/keys.svelte';
  import { supply } from './supply.svelte';

  let { isFirst = false }: { isFirst?: boolean } = $props();
  const label = $derived(isFirst ? 'Download the puzzles' : 'Update from Lichess');

  useKeys(() => [{ keys: ['d'], label, run: () => supply.download(), off: supply.isBusy }]);
</script>

<button class={['button', { primary: isFirst }]} disabled={supply.isBusy} onclick={() => supply.download()}>
  <Download />
  {label}
</button>
<FileButton
  label="Import a file"
  key="i"
  disabled={supply.isBusy}
  onchoose={([file]) => supply.bring(file)}
/>
