<!-- The position that a game is to start from, or why it cannot. -->
<script lang="ts">
  import type { Color } from 'chessops/types';
  import { api, call } from '../../api/client';
  import { Live } from '../../api/live.svelte';
  import Diagram from '../../board/Diagram.svelte';
  import { frameOf } from '../../board/frame';
  import { capitalised } from '../../ui/format';
  import Loaded from '../../ui/Loaded.svelte';
  import Notice from '../../ui/Notice.svelte';

  let { fen, orientation }: { fen: string; orientation: Color } = $props();
  const checked = new Live(() => call(api.POST('/api/positions/check', { body: { fen } })));
</script>

{#snippet wayOut()}<a href="/play">Play from the start instead</a>{/snippet}

<Loaded live={checked}>
  {#snippet children({ fen, faults })}
    {#if fen}
      <div class="row">
        <div class="picture"><Diagram {fen} {orientation} /></div>
        <div>
          <h2>{capitalised(frameOf(fen).turn)} to move</h2>
          <p class="small">{@render wayOut()}</p>
        </div>
      </div>
    {:else}
      <Notice tone="bad">This position cannot be played: {faults.join('; ')}. {@render wayOut()}</Notice>
    {/if}
  {/snippet}
</Loaded>

<style>
  .row {
    gap: var(--space-4);
  }

  .picture {
    width: 9rem;
  }
</style>
