<script lang="ts">
  import ExternalLink from '@lucide/svelte/icons/external-link';
  import Microscope from '@lucide/svelte/icons/microscope';
  import type { GameSummary } from '../../api/schema';
  import { settings } from '../../api/settings.svelte';
  import { capitalised, gameDate } from '../../ui/format';
  import { analysisAddress } from '../analyse/address';

  let { games }: { games: GameSummary[] } = $props();

  /** From the user's side where they played, else as PGN has it. */
  function result({ result, white, black }: GameSummary): [label: string, tone: string] {
    if (result === '*') return ['Unfinished', 'neutral'];
    if (result === '1/2-1/2') return ['Draw', 'neutral'];
    if (settings.isMe(white) === settings.isMe(black)) return [result, 'neutral'];
    return settings.isMe(result === '1-0' ? white : black) ? ['Won', 'good'] : ['Lost', 'bad'];
  }
</script>

{#snippet player(name?: string | null, rating?: number | null)}
  <span class={{ me: settings.isMe(name) }}>{name ?? '?'}</span> <span class="soft figures">{rating}</span>
{/snippet}

<div class="panel">
  <table>
    <thead>
      <tr>
        <th>White</th>
        <th>Black</th>
        <th>Result</th>
        <th class="wide">Opening</th>
        <th class="wide">Speed</th>
        <th class="wide">Date</th>
        <th><span class="for-screen-readers">Links</span></th>
      </tr>
    </thead>
    <tbody>
      {#each games as game (game.id)}
        {const [label, tone] = $derived(result(game))}
        <tr>
          <td class="name">{@render player(game.white, game.white_rating)}</td>
          <td class="name">{@render player(game.black, game.black_rating)}</td>
          <td><span class="badge" data-tone={tone}>{label}</span></td>
          <td class="wide opening" title={game.opening}>
            <span class="soft">{game.eco}</span>
            {game.opening}
          </td>
          <td class="wide soft">{capitalised(game.speed ?? '')}</td>
          <td class="wide soft figures">{game.played_at ? gameDate(game.played_at) : ''}</td>
          <td>
            <a class="analyse" href={analysisAddress({ game: game.id })} aria-label="Analyse">
              <Microscope /> <span class="wide">Analyse</span>
            </a>
            {#if game.address}
              <a
                href={game.address}
                target="_blank"
                rel="noreferrer"
                aria-label="Open on its site"
                title="Open on its site"
              >
                <ExternalLink />
              </a>
            {/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  .panel {
    position: relative;
    padding: var(--space-1) 0;
  }

  td {
    white-space: nowrap;
  }

  .name,
  .opening {
    width: 22%;
    max-width: 0;
    overflow: hidden;
    text-overflow: ellipsis;
  }

  .opening {
    width: 32%;
  }

  .analyse {
    padding: var(--space-2);
    text-decoration: none;
  }

  .me {
    font-weight: 600;
  }

  @media (width < 56rem) {
    .wide {
      display: none;
    }

    .name {
      width: 40%;
    }

    td,
    th {
      padding-inline: var(--space-2);
    }
  }
</style>
