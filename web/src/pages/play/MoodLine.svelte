<!-- The opponent's mood now, and at each of its moves: the higher the bar, the more intense. -->
<script lang="ts">
  import type { OpponentThought } from '../../api/schema';
  import { capitalised } from '../../ui/format';
  import { MOODS } from './words';

  let { thoughts, isAdaptive }: { thoughts: OpponentThought[]; isAdaptive: boolean } = $props();
  const now = $derived(thoughts.at(-1));
</script>

<section
  class="small"
  aria-label="Mood"
  title="How worked up it is, from its level, its style and the state of the game"
>
  <p>
    <span class="soft">Mood</span>
    <strong>{capitalised(now?.mood ?? 'calm')}</strong>
    {#if isAdaptive && now}<span class="soft figures">· playing at {now.rating}</span>{/if}
  </p>
  <ol aria-label="Mood at each of its moves">
    {#each thoughts as { mood }, index (index)}
      {const label = $derived(`Its move ${index + 1}: ${mood}`)}
      <li style:--level={(MOODS.indexOf(mood) + 1) / MOODS.length} title={label} aria-label={label}></li>
    {/each}
  </ol>
</section>

<style>
  section {
    display: flex;
    gap: var(--space-3);
    align-items: end;
    white-space: nowrap;
  }

  strong {
    font-weight: 600;
  }

  ol {
    display: flex;
    flex: 1;
    align-items: end;
    justify-content: end;
    min-width: 0;
    height: 1.25rem;
    margin-bottom: 0.2rem;
    border-bottom: 1px solid var(--line);
  }

  li {
    flex: 0 1 0.375rem;
    height: calc(var(--level) * 100%);
    background: color-mix(in oklab, var(--accent), var(--bad) calc((var(--level) - 0.2) * 125%));
    mask: linear-gradient(to right, black 75%, transparent 0);
  }
</style>
