<!-- The engine, threat, people, book and tablebase panels, as far as they are on. Each keeps its height while it waits. -->
<script lang="ts">
  import type { Frame } from '../board/frame';
  import BookPanel from './BookPanel.svelte';
  import EnginePanel from './EnginePanel.svelte';
  import Moves from './Moves.svelte';
  import type { Panels } from './panels.svelte';
  import PeoplePanel from './PeoplePanel.svelte';
  import TablebasePanel from './TablebasePanel.svelte';

  interface Props {
    panels: Panels;
    frame: Frame;
    /** A line to add, and how many of its moves to go along. */
    onplay: (moves: string[], shown: number) => void;
  }

  let { panels, frame, onplay }: Props = $props();
  const threat = $derived(panels.threat.value?.lines[0]);
  const afterPass = $derived(
    frame.turn === 'white'
      ? ({ turn: 'black', moveNumber: frame.moveNumber } as const)
      : ({ turn: 'white', moveNumber: frame.moveNumber + 1 } as const),
  );
</script>

{#if panels.switches.has('engine')}<EnginePanel feed={panels.engine} {frame} {onplay} />{/if}
{#if panels.switches.has('threat')}
  <section class="threat small" aria-label="Threat">
    <span class="badge" data-tone="bad">Threat {threat?.evaluation.text}</span>
    {#if threat}
      <Moves from={afterPass} moves={threat.san} />
    {:else}
      <span class="soft">{panels.threat.error ?? (frame.isCheck ? 'The king is in check.' : '')}</span>
    {/if}
  </section>
{/if}
{#if panels.switches.has('people')}
  <PeoplePanel
    feed={panels.people}
    bind:rating={() => panels.rating, (rating) => panels.showRating(rating)}
    onplay={(uci) => onplay([uci], 1)}
  />
{/if}
{#if panels.switches.has('book')}<BookPanel feed={panels.book} onplay={(uci) => onplay([uci], 1)} />{/if}
{#if panels.isEnding && panels.switches.has('tablebase')}
  <TablebasePanel feed={panels.tablebase} {frame} onplay={(uci) => onplay([uci], 1)} />
{/if}

<style>
  .threat {
    flex: none;
    overflow: hidden;
    white-space: nowrap;
    mask: linear-gradient(to left, transparent, black var(--space-5));
  }
</style>
