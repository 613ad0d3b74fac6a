<!-- One game behind a figure, with the mistakes that count. -->
<script lang="ts">
  import ExternalLink from '@lucide/svelte/icons/external-link';
  import type { InsightUnit, TopicGame } from '../../api/schema';
  import Diagram from '../../board/Diagram.svelte';
  import { factsOf, opponentIn, resultOf } from '../../library/words';
  import { analysisAddress, reviewAddress } from '../../shell/addresses';
  import { capitalised, clockTime, count, numbered, percent } from '../../ui/format';

  let { row, topic, unit }: { row: TopicGame; topic: string; unit: InsightUnit } = $props();
  const { game, colour, amount, of, decided_at: decidedAt, mistakes } = $derived(row);
  const [result, tone] = $derived(resultOf(game));
  const [costliest] = $derived(mistakes.toSorted((one, other) => other.loss - one.loss));
  const at = (ply?: number | null): string =>
    analysisAddress({ game: game.id, ply: ply ?? undefined, side: colour });
  const share = $derived(
    {
      points: `${amount.toFixed(2)} points in ${count(of, 'move')}`,
      mistakes: `${count(amount, 'blunder')} in ${count(of, 'move')}`,
      accuracy: `accuracy ${percent(amount)}`,
      share: topic === 'flagged' && amount > 0 ? 'on time' : '',
    }[unit],
  );
</script>

<li class="panel small">
  <div class="stack tight">
    <p class="row">
      <span class="badge" data-tone={tone}>{result}</span>
      <a href={at(decidedAt)} data-game>
        <strong>
          {capitalised(colour)} against {opponentIn(row)}
        </strong>
      </a>
      <span class="figures">{share}</span>
    </p>
    <p class="soft">{factsOf(game)}</p>
    <ul class="figures">
      {#each mistakes as { ply, move_number, played, loss, seconds_left: left, motifs } (ply)}
        <li>
          <a href={at(ply - 1)}>{numbered(move_number, colour, played)}</a> cost {percent(loss)}
          <span class="soft">
            {[
              '',
              ...motifs,
              ...(typeof left === 'number' && game.speed !== 'correspondence'
                ? [`${clockTime(left)} left`]
                : []),
            ].join(' · ')}
          </span>
        </li>
      {/each}
    </ul>
    <p class="links row">
      {#if typeof decidedAt === 'number'}<a href={at(decidedAt)}>Where it swung</a>{/if}
      <a href={reviewAddress(game.id)}>Review</a>
      {#if game.address}<a href={game.address} target="_blank" rel="noreferrer">
          On the site <ExternalLink />
        </a>{/if}
    </p>
  </div>
  {#if costliest}
    <a
      href={at(costliest.ply - 1)}
      aria-label="Before {numbered(costliest.move_number, colour, costliest.played)}"
    >
      <Diagram fen={costliest.fen} orientation={colour} />
    </a>
  {/if}
</li>

<style>
  .panel {
    display: grid;
    grid-template-columns: minmax(0, 1fr) clamp(6.5rem, 22vw, 9.5rem);
    gap: var(--space-3);
    align-items: start;
    padding: var(--space-4);
  }

  .links {
    column-gap: var(--space-4);
  }
</style>
