<script lang="ts">
  import type { Color } from 'chessops/types';
  import type { Frame } from '../board/frame';
  import { playAddress } from '../shell/addresses';
  import { useKeys } from '../ui/keys.svelte';
  import { router } from '../ui/router.svelte';

  let { frame, colour }: { frame: Frame; colour?: Color } = $props();
  const href = $derived(playAddress(frame.fen, colour ?? frame.turn));
  useKeys(() => [
    { keys: ['y'], label: 'Play this position out', run: () => router.go(href), off: frame.isOver },
  ]);
</script>

{#if frame.isOver}
  <button class="button" disabled>Play it out</button>
{:else}
  <a class="button" {href}>Play it out <kbd aria-hidden="true">Y</kbd></a>
{/if}
