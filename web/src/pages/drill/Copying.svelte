<!-- The position on the board, or the card's moves, for another program. -->
<script lang="ts">
  import { api, call } from '../../api/client';
  import type { Reel } from '../../board/reel.svelte';
  import { keyName, useKeys } from '../../ui/keys.svelte';
  import { copy } from '../analyse/exports';

  let { reel }: { reel: Reel } = $props();

  async function pgn(): Promise<string> {
    const { start = reel.frame.fen, moves = [] } = reel.scene ?? {};
    const body = { tags: [], start, comment: '', moves: moves.map((uci, parent) => ({ parent, uci })) };
    return (await call(api.POST('/api/pgn/write', { body }))).pgn;
  }

  const commands = [
    { keys: ['c'], label: 'Copy FEN', run: () => copy('FEN', () => reel.frame.fen) },
    { keys: ['p'], label: 'Copy PGN', run: () => copy('PGN', pgn) },
  ];
  useKeys(() => commands);
</script>

<p class="row small">
  {#each commands as { keys: [key = ''], label, run } (label)}
    <button class="link" title="{label} ({keyName(key)})" aria-keyshortcuts={key} onclick={run}>
      {label}
    </button>
  {/each}
</p>

<style>
  p {
    column-gap: var(--space-4);
  }
</style>
