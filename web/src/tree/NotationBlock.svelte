<!-- Some rows of the notation. Unless they are near the view or hold the cursor, they are only a space. -->
<script lang="ts">
  import { proseOf } from './comment';
  import type { Game } from './game.svelte';
  import { signsOf } from './glyphs';
  import type { Node } from './node';
  import type { Row } from './rows';

  let { game, rows, cursor, onmenu }: { game: Game; rows: Row[]; cursor?: Node; onmenu: () => void } =
    $props();
  const [MOVES_A_LINE, DEEPEST_INDENT] = [7, 8];
  let isNear = $state(false);
  let knownHeight = $state<number>();

  const lines = $derived(rows.reduce((sum, row) => sum + Math.ceil(row.moves.length / MOVES_A_LINE), 0));
  const wordsOf = ({ moves }: Row): { node: Node; lead: string; move: string; prose: string }[] =>
    moves.map((node, index) => ({
      node,
      lead: proseOf(node.lead),
      move: game.label(node, index > 0 && !proseOf(node.parent?.comment ?? '')) + signsOf(node.glyphs),
      prose: proseOf(node.comment),
    }));

  function watch(element: HTMLElement): () => void {
    const look = (sightings: IntersectionObserverEntry[]): void => {
      const last = sightings.at(-1);
      if (isNear || cursor) knownHeight = last?.boundingClientRect.height;
      isNear = last?.isIntersecting ?? false;
    };
    const observer = new IntersectionObserver(look, { root: element.parentElement, rootMargin: '200px' });
    observer.observe(element);
    return () => observer.disconnect();
  }

  function openMenu(event: MouseEvent, node: Node): void {
    event.preventDefault();
    game.go(node);
    onmenu();
  }
</script>

<div {@attach watch}>
  {#if isNear || cursor}
    {#each rows as row, index (index)}
      <p class={{ variation: row.depth > 0 }} style:--depth={Math.min(row.depth, DEEPEST_INDENT)}>
        {#each wordsOf(row) as { node, lead, move, prose } (node)}
          {#if lead}<span>{lead}</span>{/if}
          <button
            tabindex="-1"
            aria-current={node === cursor}
            onclick={() => game.go(node)}
            oncontextmenu={(event) => openMenu(event, node)}
          >
            {move}
          </button>
          {#if prose}<span>{prose}</span>{/if}
        {/each}
      </p>
    {/each}
  {:else}
    <div style:height={knownHeight ? `${knownHeight}px` : `${lines}lh`}></div>
  {/if}
</div>

<style>
  p {
    font-weight: 600;
    word-spacing: -0.1em;
  }

  .variation {
    margin-left: calc(var(--depth) * var(--space-3) - var(--space-2));
    padding-left: var(--space-1);
    border-left: 2px solid var(--line);
    font-weight: 400;
  }

  span {
    color: var(--text-soft);
    font-weight: 400;
    white-space: pre-line;
    word-spacing: normal;
  }

  button {
    padding: 0 0.2rem;
    border: 0;
    border-radius: var(--radius-s);
    background: none;
    cursor: pointer;
  }

  button:hover {
    background: var(--sunken);
  }

  button[aria-current='true'] {
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
