<!-- The frame of a page with a board: as large as the window allows, and one panel beside or below it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    board: Snippet;
    header: Snippet;
    /** The part of the panel that scrolls. */
    children: Snippet;
    footer?: Snippet;
  }

  let { title, board, header, children, footer }: Props = $props();
</script>

<svelte:head><title>{title} · Hindsight</title></svelte:head>

<div class="layout">
  <div class="board">{@render board()}</div>
  <section class="side" aria-label={title}>
    <header>{@render header()}</header>
    <div class="body stack">{@render children()}</div>
    {#if footer}<footer class="stack tight">{@render footer()}</footer>{/if}
  </section>
</div>

<style>
  .layout {
    --margin: var(--space-4);
    --panel: clamp(20rem, 28vw, 26rem);
    --board: min(
      100dvh - var(--bar) - 2 * var(--margin),
      100vw - var(--rail) - var(--panel) - 3 * var(--margin)
    );

    display: grid;
    grid-template-columns: var(--board) var(--panel);
    gap: var(--margin);
    place-content: center;
    align-items: center;
    height: calc(100dvh - var(--bar));
  }

  .side {
    display: flex;
    flex-direction: column;
    height: max(var(--board), min(36rem, 100dvh - var(--bar) - 2 * var(--margin)));
    border: 1px solid var(--line);
    border-radius: var(--radius-l);
    background: var(--surface);
  }

  header,
  footer {
    padding: var(--space-3) var(--space-4);
  }

  header {
    border-bottom: 1px solid var(--line);
  }

  .body {
    position: relative;
    flex: 1;
    min-height: 0;
    padding: var(--space-4);
    overflow-y: auto;
  }

  footer {
    border-top: 1px solid var(--line);
  }

  @media (height < 30rem) and (orientation: landscape) {
    .layout {
      --margin: var(--space-2);
      --panel: 18rem;
    }

    .side {
      overflow-y: auto;
    }

    .body {
      flex: none;
    }
  }

  @media (orientation: portrait) {
    .layout {
      display: flex;
      flex-direction: column;
      gap: 0;
      justify-content: start;
    }

    .board {
      width: min(100%, 56dvh);
    }

    .side {
      flex: 1;
      width: 100%;
      min-height: 0;
      overflow-y: auto;
      border: 0;
      border-radius: 0;
    }

    header {
      padding-block: var(--space-1);
    }

    .body {
      flex: 1 0 auto;
      padding-block: var(--space-3);
    }
  }
</style>
