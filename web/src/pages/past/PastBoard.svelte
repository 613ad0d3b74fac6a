<!-- A position with its likeliest last moves as arrows. A tap on a man, then on a square, takes it back there. -->
<script lang="ts">
  import type { Color } from 'chessops/types';
  import type { Unmove } from '../../api/schema';
  import Board from '../../board/Board.svelte';
  import type { Frame } from '../../board/frame';
  import { gridArea } from '../../board/geometry';
  import { shapeOf } from '../../board/shapes';
  import Squares from '../../board/Squares.svelte';
  import { likelihood } from '../../ui/format';
  import { landingOf, originOf } from './words';

  interface Props {
    frame: Frame;
    orientation: Color;
    /** Likeliest first. */
    unmoves: Unmove[];
    chosen: Unmove | undefined;
    picked: string | undefined;
    ontap: (square: string) => void;
  }

  const [MOST_ARROWS, FAINTEST] = [5, 0.02];
  let { frame, orientation, unmoves, chosen, picked, ontap }: Props = $props();

  // One arrow stands for a move whatever it took. Each square carries one chance: that of its likeliest arrow.
  const arrows = $derived.by(() => {
    const moves = (chosen ? [chosen] : unmoves).map((unmove) => {
      const [from, to] = [originOf(unmove), landingOf(unmove)];
      const alike = chosen ? [chosen] : unmoves.filter(({ move }) => move.startsWith(from + to));
      return { from, to, chance: alike.reduce((sum, { chance }) => sum + chance, 0) };
    });
    const distinct = moves
      .toSorted((one, other) => other.chance - one.chance)
      .filter(({ from }, index, all) => all.findIndex((other) => other.from === from) === index);
    return picked || chosen
      ? distinct
      : distinct.slice(0, MOST_ARROWS).filter(({ chance }) => chance >= FAINTEST);
  });
  const shapes = $derived(
    arrows.map(({ from, to, chance }) => ({
      ...shapeOf(from + to, 'blue'),
      modifiers: { lineWidth: Math.round(5 + 11 * Math.sqrt(chance)) },
    })),
  );
</script>

<Board {frame} {orientation} {shapes}>
  <div class="over-squares" aria-hidden="true">
    {#each arrows as { from, chance } (from)}
      <span class="figures" data-from={from} style:grid-area={gridArea(from, orientation)}>
        {likelihood(chance)}
      </span>
    {/each}
  </div>
  <Squares
    {orientation}
    square={(name) => ({ 'aria-pressed': name === picked, tabindex: -1, onclick: () => ontap(name) })}
  />
</Board>

<style>
  span {
    place-self: center;
    padding: 0 0.5em;
    border-radius: 1em;
    background: var(--surface);
    box-shadow: var(--shadow);
    font-size: max(0.7rem, 2.4cqi);
    font-weight: 650;
  }
</style>
