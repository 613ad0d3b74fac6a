<!-- Cards as small boards, each leading to its page. -->
<script lang="ts">
  import type { CardSummary } from '../api/schema';
  import Diagram from '../board/Diagram.svelte';
  import { capitalised, count, gameDate, percent } from '../ui/format';
  import { opponentIn } from './GameLine.svelte';
  import StatusBadge from './StatusBadge.svelte';

  let { cards }: { cards: CardSummary[] } = $props();
</script>

<ul aria-label="Cards">
  {#each cards as card (card.id)}
    <li>
      <a href="/train/cards/{card.id}">
        <Diagram fen={card.position} orientation={card.colour} />
        <span class="row apart">
          <StatusBadge {card} />
          {#if card.latest}<span class="soft figures" title="The chance of winning that the mistake cost">
              cost {percent(card.loss)}
            </span>{/if}
        </span>
        <span class="line">
          {#if card.latest}
            Move {card.latest.move_number} against {opponentIn(card.latest)}
          {:else}
            {card.title ?? `${capitalised(card.colour)} to play the line`}
          {/if}
        </span>
        <span class="line soft">
          {[
            card.games > 1
              ? count(card.games, 'game')
              : card.latest?.game.played_at && gameDate(card.latest.game.played_at),
            card.attempts > 0 && `${card.attempts - card.misses} of ${card.attempts} right`,
          ]
            .filter(Boolean)
            .join(' · ')}
        </span>
      </a>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(clamp(9rem, 20vw, 13rem), 1fr));
    gap: var(--space-3);
  }

  a {
    display: flex;
    flex-direction: column;
    height: 100%;
    padding: var(--space-2);
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
    color: inherit;
    font-size: var(--text-s);
    text-decoration: none;
    transition: border-color var(--quick);
  }

  a:hover {
    border-color: var(--accent);
  }

  .row {
    margin: var(--space-2) 0 var(--space-1);
  }

  .line {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
