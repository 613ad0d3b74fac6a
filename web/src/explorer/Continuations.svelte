<script lang="ts">
  import type { Exploration, Outcomes } from '../api/schema';
  import ResultBar from '../library/ResultBar.svelte';
  import { capitalised, gameDate, number, percent } from '../ui/format';

  interface Props {
    exploration: Exploration;
    onplay: (uci: string) => void;
    onpoint?: (uci: string | undefined) => void;
  }

  let { exploration, onplay, onpoint }: Props = $props();
  const hasDates = $derived(Boolean(exploration.last_played));

  const brief = (games: number): string =>
    games < 100_000 ? number(games) : games.toLocaleString('en', { notation: 'compact' });

  /** The day within this year, and else the year. */
  function briefDate(unixSeconds: number): string {
    const [day, month, year] = gameDate(unixSeconds).split(' ');
    return Number(year) === new Date().getUTCFullYear() ? `${day} ${month}` : (year ?? '');
  }
</script>

{#snippet cells({ games, white, draws, black, score, rating, last_played }: Outcomes)}
  <td title={number(games)}>{brief(games)}</td>
  <td class="bar"><ResultBar {white} {draws} {black} /></td>
  <td>{typeof score === 'number' ? percent(score) : ''}</td>
  <td class="soft">{rating}</td>
  {#if hasDates}
    <td class="soft" title={last_played ? gameDate(last_played) : undefined}>
      {last_played ? briefDate(last_played) : ''}
    </td>
  {/if}
{/snippet}

<table class="figures" aria-label="Moves played">
  <thead>
    <tr>
      <th>Move</th>
      <th>Games</th>
      <th class="bar">Results</th>
      <th title="{capitalised(exploration.side)}’s, with a draw as half a win">
        <span class={['side', exploration.side]} role="img" aria-label="{capitalised(exploration.side)}’s"
        ></span>Score
      </th>
      <th title="The mean of both players’ ratings">Rating</th>
      {#if hasDates}<th>Last</th>{/if}
    </tr>
  </thead>
  <tbody>
    <tr class="all">
      <th scope="row">All</th>
      {@render cells(exploration)}
    </tr>
    {#each exploration.moves as move (move.uci)}
      <tr
        class="move"
        onclick={() => onplay(move.uci)}
        onpointerenter={() => onpoint?.(move.uci)}
        onpointerleave={() => onpoint?.(undefined)}
      >
        <th scope="row"><button>{move.san}</button></th>
        {@render cells(move)}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    font-size: var(--text-xs);
  }

  th,
  td {
    padding: 0.3rem 0.2rem;
    text-align: right;
    white-space: nowrap;
  }

  tr > :first-child {
    text-align: left;
  }

  tr > .bar {
    width: 100%;
    padding-inline: var(--space-2) var(--space-1);
    text-align: center;
  }

  .all {
    font-weight: 650;
  }

  .move {
    cursor: pointer;
  }

  .move:hover {
    background: var(--accent-tint);
  }

  button {
    min-width: 2.5rem;
    padding: 0;
    border: 0;
    background: none;
    color: var(--text);
    font-size: var(--text-s);
    font-weight: 600;
    text-align: left;
    cursor: inherit;
  }

  .side {
    display: inline-block;
    width: 0.6rem;
    height: 0.6rem;
    margin-right: 2px;
    border: 1px solid var(--text-soft);
    border-radius: 50%;
    background: var(--side-white);
  }

  .side.black {
    background: var(--side-black);
  }
</style>
