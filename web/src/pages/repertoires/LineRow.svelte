<!-- A line in a list: a small board, the moves, and something to do about it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Colour, NamedLine } from '../../api/schema';
  import Diagram from '../../board/Diagram.svelte';
  import { framesOf } from '../../board/frame';

  interface Props {
    line: NamedLine;
    colour: Colour;
    href: string;
    title: string;
    /** Under the moves. */
    children?: Snippet;
    aside?: Snippet;
  }

  let { line, colour, href, title, children, aside }: Props = $props();
  const fen = $derived(framesOf(line.start, line.moves).at(-1)?.fen ?? line.start);
</script>

<li>
  <div class="diagram"><Diagram {fen} orientation={colour} /></div>
  <div class="words small">
    <h3><a {href}>{title}</a></h3>
    <p class="soft">{line.text}</p>
    {@render children?.()}
  </div>
  {#if aside}<div class="aside row">{@render aside()}</div>{/if}
</li>

<style>
  li {
    position: relative;
    display: grid;
    grid-template-columns: 5.5rem minmax(0, 1fr) auto;
    gap: 0 var(--space-4);
    align-items: center;
    padding: var(--space-2) var(--space-4) var(--space-2) var(--space-2);
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
  }

  li:has(h3 a:hover) {
    border-color: var(--accent);
  }

  h3 a {
    color: inherit;
    text-decoration: none;
  }

  /* The whole row leads to the board. */
  h3 a::after {
    position: absolute;
    inset: 0;
    content: '';
  }

  li :global(:is(.button, details)) {
    position: relative;
  }

  @media (width < 48rem) {
    .diagram {
      grid-row: span 2;
    }

    .aside {
      grid-column: 2;
      margin-top: var(--space-2);
    }
  }
</style>
