<!-- The frame of a page with a board: as large as the window allows, and one panel beside or below it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    board: Snippet;
    /** A strip at the board's right, and a line under it. The board gives up the room for them. */
    edge?: Snippet;
    status?: Snippet;
    header: Snippet;
    /** The part of the panel that scrolls. */
    children: Snippet;
    footer?: Snippet;
    /** Keeps the footer in view on a phone, where the whole panel scrolls. */
    pinsFooter?: boolean;
  }

  let { title, board, edge, status, header, children, footer, pinsFooter = false }: Props = $props();
</script>

<svelte:head><title>{title} · Hindsight</title></svelte:head>

<div class={['layout', { 'with-edge': edge, 'with-status': status }]}>
  <div class="board">
    <div>{@render board()}</div>
    {#if edge}<div class="edge">{@render edge()}</div>{/if}
    {#if status}<div class="status small">{@render status()}</div>{/if}
  </div>
  <section class="side" aria-label={title}>
    <header>{@render header()}</header>
    <div class="body stack">{@render children()}</div>
    {#if footer}<footer class={['stack tight', { pinned: pinsFooter }]}>{@render footer()}</footer>{/if}
  </section>
</div>

<style>
  .layout {
    --margin: var(--space-4);
    --panel: clamp(20rem, 28vw, 26rem);
    --edge: 0rem;
    --status: 0rem;
    --room: min(
      100dvh - var(--bar) - var(--status) - 2 * var(--margin),
      100vw - var(--rail) - var(--edge) - var(--panel) - 3 * var(--margin)
    );
    --board: round(down, var(--room), 8px);

    display: grid;
    grid-template-columns: calc(var(--board) + var(--edge)) var(--panel);
    gap: var(--margin);
    place-content: center;
    align-items: center;
    height: calc(100dvh - var(--bar));
  }

  .with-edge {
    --edge: 2.25rem;
  }

  .with-status {
    --status: 1.75rem;
  }

  .board {
    display: grid;
    grid-template-columns: minmax(0, 1fr) var(--edge);
  }

  .edge {
    padding-left: var(--space-2);
  }

  .status {
    display: flex;
    grid-column: 1 / -1;
    gap: var(--space-3);
    align-items: center;
    height: var(--status);
    padding-inline: var(--space-2);
    white-space: nowrap;
  }

  .side {
    display: flex;
    flex-direction: column;
    height: max(var(--board) + var(--status), min(36rem, 100dvh - var(--bar) - 2 * var(--margin)));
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

  header :global(h1) {
    font-size: var(--text-m);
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

    .with-edge {
      --edge: 1.75rem;
    }

    .board {
      width: min(100%, 56dvh + var(--edge));
    }

    .edge {
      padding-left: 1px;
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

    .pinned {
      position: sticky;
      bottom: 0;
      flex-direction: row;
      gap: 0;
      justify-content: space-between;
      padding: var(--space-1) var(--space-2);
      background: var(--surface);
    }
  }
</style>
