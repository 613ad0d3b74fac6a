<!-- The game that a mistake was made in: against whom, when, and the way to it. -->
<script lang="ts">
  import ExternalLink from '@lucide/svelte/icons/external-link';
  import type { Occurrence } from '../api/schema';
  import { factsOf, opponentIn } from '../library/words';
  import { analysisAddress, reviewAddress } from '../shell/addresses';
  import { numbered } from '../ui/format';

  let { occurrence }: { occurrence: Occurrence } = $props();
  const { game, colour, ply, move_number, played } = $derived(occurrence);
  const rating = $derived(colour === 'white' ? game.black_rating : game.white_rating);
  const isLichess = $derived(game.address?.startsWith('https://lichess.org/'));
  // Each site opens a game at a move in its own way; this is the position before the mistake.
  const address = $derived(
    isLichess ? `${game.address}/${colour}#${ply - 1}` : `${game.address}?move=${Math.max(0, ply - 2)}`,
  );
</script>

<div class="small">
  <p>
    {numbered(move_number, colour, played)} against <strong>{opponentIn(occurrence)}</strong>{rating
      ? ` (${rating})`
      : ''}
  </p>
  <p class="soft">{factsOf(game)}</p>
  <p class="links row">
    <a href={analysisAddress({ game: game.id, ply: ply - 1, side: colour })}>Open the game</a>
    <a href={reviewAddress(game.id, ply)}>Review</a>
    {#if game.address}
      <a href={address} target="_blank" rel="noreferrer">
        Open on {isLichess ? 'Lichess' : 'Chess.com'}
        <ExternalLink />
      </a>
    {/if}
  </p>
</div>

<style>
  strong {
    font-weight: 600;
  }

  .links {
    column-gap: var(--space-4);
  }
</style>
