<!-- A board for walking through the openings of any games. -->
<script lang="ts">
  import Microscope from '@lucide/svelte/icons/microscope';
  import Repeat from '@lucide/svelte/icons/repeat-2';
  import Restart from '@lucide/svelte/icons/rotate-ccw';
  import { type Color, COLORS } from 'chessops/types';
  import { opposite } from 'chessops/util';
  import { Feed } from '../../api/feed.svelte';
  import { settings } from '../../api/settings.svelte';
  import Board from '../../board/Board.svelte';
  import BoardLayout from '../../board/BoardLayout.svelte';
  import MoveInput from '../../board/MoveInput.svelte';
  import MoveStrip from '../../board/MoveStrip.svelte';
  import { shapeOf } from '../../board/shapes';
  import Stepper from '../../board/Stepper.svelte';
  import { CHOICE_FIELDS, type Choices, keepChoices, lastChoices } from '../../explorer/choices';
  import Explorer from '../../explorer/Explorer.svelte';
  import { searchAtAddress } from '../../library/search';
  import { analysisAddress } from '../../shell/addresses';
  import { useKeys } from '../../ui/keys.svelte';
  import { router } from '../../ui/router.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import Tabs from '../openings/Tabs.svelte';
  import { Line } from './line.svelte';

  const line = new Line();
  if (line.wasRefused) toasts.show({ text: 'The position in that address is not legal.', isError: true });

  // An address that this page has written has a side, and says all that was chosen.
  const asked = searchAtAddress(CHOICE_FIELDS);
  const askedSide = router.oneOf('side', COLORS);
  let choices = $state.raw<Choices>(askedSide || Object.keys(asked).length > 0 ? asked : lastChoices());
  let showsFilters = $state(false);
  let explorer = $state<Explorer>();

  const colour = $derived(choices.colour);
  let turned = $state<{ side: Color; colour: Choices['colour'] } | undefined>(
    askedSide && { side: askedSide, colour: asked.colour },
  );
  const side = $derived((turned?.colour === colour && turned?.side) || (colour ?? 'white'));
  const flip = (): void => void (turned = { side: opposite(side), colour });

  /** Falls back to none whenever the position changes. */
  let pointed = $derived.by((): string | undefined => void line.frame);
  const shapes = $derived(pointed ? [shapeOf(pointed, 'best')] : []);

  const played = $derived(line.moves.slice(0, line.cursor));
  const book = new Feed('book', () => ({ start: line.start, moves: played }));
  const analysis = $derived(
    analysisAddress({ fen: line.params.fen ? line.start : undefined, moves: played, side }),
  );

  $effect(() => {
    const chosen: Record<string, unknown> = { ...choices };
    const fields = CHOICE_FIELDS.map((name) => [name, String(chosen[name] ?? '')]);
    return router.setParamsSoon({ ...line.params, ...Object.fromEntries(fields), side });
  });

  function changeColour(): void {
    choices = {
      ...choices,
      mine: true,
      colour: opposite(colour ?? 'black'),
      collection: undefined,
      lichess: undefined,
    };
    keepChoices(choices);
  }

  useKeys(() => [
    { keys: [' '], label: 'Play the most played move', run: () => explorer?.playMostPlayed() },
    {
      keys: ['c'],
      label: 'My games as White, or as Black',
      run: changeColour,
      off: settings.me.length === 0,
    },
    { keys: ['v'], label: 'Filters', run: () => (showsFilters = !showsFilters) },
    { keys: ['g'], label: 'List the games', run: () => explorer && router.go(explorer.listAddress()) },
    { keys: ['a'], label: 'Analyse this position', run: () => router.go(analysis) },
    { keys: ['f'], label: 'Flip the board', run: flip },
    { keys: ['n'], label: 'Start again', run: () => line.reset() },
  ]);
</script>

<BoardLayout title="Explorer" pinsFooter>
  {#snippet board()}
    <Board frame={line.frame} orientation={side} {shapes} onmove={(uci) => line.play(uci)} />
  {/snippet}
  {#snippet status()}<span class="name">{book.value?.opening}</span>{/snippet}
  {#snippet header()}<div class="tabs"><Tabs /></div>{/snippet}

  <Explorer
    bind:this={explorer}
    bind:choices
    bind:showsFilters
    fen={line.frame.fen}
    onplay={(uci) => line.play(uci)}
    onpoint={(uci) => (pointed = uci)}
  />

  {#snippet footer()}
    {#if line.moves.length > 0}<div class="moves"><MoveStrip reel={line} /></div>{/if}
    <div class="row controls">
      <div class="typing"><MoveInput fen={line.frame.fen} onmove={(uci) => line.play(uci)} /></div>
      <a class="button quiet icon" href={analysis} aria-label="Analyse" title="Analyse (A)"><Microscope /></a>
      <button class="button quiet icon" aria-label="Flip the board" title="Flip (F)" onclick={flip}>
        <Repeat />
      </button>
      <button
        class="button quiet icon"
        aria-label="Start again"
        title="Start again (N)"
        onclick={() => line.reset()}
      >
        <Restart />
      </button>
      <Stepper reel={line} />
    </div>
  {/snippet}
</BoardLayout>

<style>
  .name {
    overflow: hidden;
    text-overflow: ellipsis;
  }

  .tabs {
    margin-block: calc(-1 * var(--space-1));
  }

  .moves {
    display: flex;
    flex-direction: column-reverse;
    max-height: 3.75rem;
    overflow-y: auto;
  }

  .controls {
    flex-wrap: nowrap;
    gap: 0;
  }

  .controls > :global(.icon) {
    flex: 0 0 2.125rem;
  }

  .typing {
    flex: 1;
    min-width: 0;
    margin-right: var(--space-1);
  }

  @media (orientation: portrait) {
    .moves {
      display: none;
    }

    .controls {
      flex: 1;
      min-width: 0;
    }
  }
</style>
