<script lang="ts">
  import type { DrawShape } from '@lichess-org/chessground/draw';
  import type { SquareName } from 'chessops/types';
  import { settings } from '../../api/settings.svelte';
  import Board from '../../board/Board.svelte';
  import Squares from '../../board/Squares.svelte';
  import DotsAndPills from '../../panels/DotsAndPills.svelte';
  import { withShape } from '../../tree/comment';
  import type { View } from './view.svelte';

  let { view }: { view: View } = $props();
  const { game, panels, orientation, showsProof } = $derived(view);
  let origin = $state<SquareName>();

  const draw = (shape: DrawShape): void =>
    game.annotate(game.cursor, { comment: withShape(game.cursor.comment, shape) });

  function tap(square: SquareName): void {
    if (origin) draw({ orig: origin, dest: square === origin ? undefined : square, brush: view.brush });
    origin = origin ? undefined : square;
  }
</script>

<Board
  frame={view.frame}
  {orientation}
  shapes={view.shapes}
  autoQueen={settings.current?.analysis.auto_queen}
  onmove={showsProof ? undefined : (uci) => game.play([uci])}
  ondraw={showsProof ? undefined : draw}
  onselect={(square) => (view.selected = square)}
>
  {#if panels.switches.has('dots') && !showsProof}
    <DotsAndPills dots={panels.dots.value} selected={view.selected} {orientation} />
  {/if}
  {#if view.brush && !showsProof}
    <Squares
      {orientation}
      square={(name) => ({ 'aria-pressed': name === origin, onclick: () => tap(name) })}
    />
  {/if}
</Board>
