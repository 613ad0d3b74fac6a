<!-- Some of the games that reached a position. -->
<script lang="ts" module>
  export interface Example {
    href: string;
    white?: string | null;
    black?: string | null;
    white_rating?: number | null;
    black_rating?: number | null;
    result: string;
    when: string;
  }
</script>

<script lang="ts">
  import { resultOf } from '../library/words';

  let { examples }: { examples: Example[] } = $props();
</script>

{#snippet player(name?: string | null, rating?: number | null)}
  <span class="player">{name ?? '?'} <span class="soft">{rating}</span></span>
{/snippet}

<ul aria-label="Games">
  {#each examples as game, index (index)}
    {const [label, tone] = $derived(resultOf(game))}
    <li>
      <a href={game.href} target={game.href.startsWith('/') ? undefined : '_blank'} rel="noreferrer">
        <span>
          {@render player(game.white, game.white_rating)}
          {@render player(game.black, game.black_rating)}
        </span>
        <span class="badge" data-tone={tone}>{label}</span>
        <span class="soft when">{game.when}</span>
      </a>
    </li>
  {/each}
</ul>

<style>
  li {
    border-top: 1px solid var(--line);
  }

  a {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto auto;
    gap: var(--space-2);
    align-items: center;
    padding: 0.2rem;
    color: inherit;
    font-size: var(--text-xs);
    text-decoration: none;
  }

  a:hover {
    background: var(--accent-tint);
  }

  .player {
    display: block;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .when {
    min-width: 4.75rem;
    text-align: right;
  }
</style>
