<!-- The share of games in which the repertoire still has the user's move, move by move. -->
<script lang="ts">
  import { percent } from '../../ui/format';

  const HEADLINE_MOVE = 4;

  let { coverage }: { coverage: number[] } = $props();
</script>

<section class="panel" aria-label="Coverage">
  <div>
    <p class="share figures">{percent(coverage[HEADLINE_MOVE - 1] ?? 0)}</p>
    <p class="soft small">
      Coverage: if you play these moves, this share of your games will still be in the repertoire at your move {HEADLINE_MOVE}.
    </p>
  </div>
  <ol class="soft figures">
    {#each coverage as share, index (index)}
      <li aria-label="Move {index + 1}: {percent(share)}">
        <span>{percent(share)}</span>
        <span class={['bar', { headline: index + 1 === HEADLINE_MOVE }]} style:height="{share * 4}rem"></span>
        <span class="move">{index + 1}.</span>
      </li>
    {/each}
  </ol>
</section>

<style>
  section {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-4) var(--space-6);
    align-items: center;
  }

  div {
    flex: 0 1 18rem;
  }

  .share {
    font-size: var(--text-xxl);
    font-weight: 650;
    line-height: 1.1;
  }

  ol {
    display: flex;
    flex: 1 1 18rem;
    gap: var(--space-1);
    align-items: end;
    font-size: var(--text-xs);
    text-align: center;
  }

  li {
    display: grid;
    flex: 1;
  }

  .bar {
    min-height: 1px;
    border-radius: var(--radius-s) var(--radius-s) 0 0;
    background: var(--line-strong);
  }

  .headline {
    background: var(--accent);
  }

  .move {
    color: var(--text);
  }
</style>
