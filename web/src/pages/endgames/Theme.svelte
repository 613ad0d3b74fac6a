<!-- One theme of the course: its endings as small boards, each of which starts a drill. -->
<script lang="ts">
  import type { CourseTheme } from '../../api/schema';
  import Diagram from '../../board/Diagram.svelte';
  import StatusBadge from '../../cards/StatusBadge.svelte';
  import { capitalised } from '../../ui/format';
  import { isPlayed, play } from './start';

  let { theme }: { theme: CourseTheme } = $props();
</script>

<section class="stack tight" aria-label={theme.name}>
  <div class="row">
    <h2>{theme.name}</h2>
    <span class="soft small figures">
      {theme.endings.filter(isPlayed).length} of {theme.endings.length} played
    </span>
    <button class="button" aria-label="Play all of {theme.name}" onclick={() => play(theme.endings)}>
      Play all
    </button>
  </div>
  <ul class="tiles">
    {#each theme.endings as ending (ending.title)}
      {const { title, fen, side, goal, card } = $derived(ending)}
      <li>
        <button class="tile small" onclick={() => play([ending])}>
          <Diagram {fen} orientation={side} />
          <strong>{title}</strong>
          <span class="soft">{capitalised(side)} {goal === 'win' ? 'wins' : 'draws'}</span>
          {#if card?.attempts}<StatusBadge {card} />{/if}
        </button>
      </li>
    {/each}
  </ul>
</section>

<style>
  .button {
    margin-left: auto;
  }
</style>
