<!-- The board of a game, with its players, aids and moves. -->
<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { opposite } from 'chessops/util';
  import { type Snippet, untrack } from 'svelte';
  import type { PlayView } from '../../api/schema';
  import { settings } from '../../api/settings.svelte';
  import Board from '../../board/Board.svelte';
  import BoardLayout from '../../board/BoardLayout.svelte';
  import MoveInput from '../../board/MoveInput.svelte';
  import MoveList from '../../board/MoveList.svelte';
  import Stepper from '../../board/Stepper.svelte';
  import AdvantageBar from '../../panels/AdvantageBar.svelte';
  import DotsAndPills from '../../panels/DotsAndPills.svelte';
  import { Panels } from '../../panels/panels.svelte';
  import PanelStack from '../../panels/PanelStack.svelte';
  import PanelSwitches from '../../panels/PanelSwitches.svelte';
  import { useKeys } from '../../ui/keys.svelte';
  import Menu from '../../ui/Menu.svelte';
  import Notice from '../../ui/Notice.svelte';
  import { router } from '../../ui/router.svelte';
  import { Switches } from '../../ui/switches.svelte';
  import AdjustOpponent from './AdjustOpponent.svelte';
  import { gameCommands, lookAndSound } from './commands';
  import Controls from './Controls.svelte';
  import { Hint } from './hint.svelte';
  import type { Match } from './match.svelte';
  import MoodLine from './MoodLine.svelte';
  import PlayerCard from './PlayerCard.svelte';
  import ResultCard from './ResultCard.svelte';
  import Thinking from './Thinking.svelte';

  let { match, view, children }: { match: Match; view: PlayView; children: Snippet } = $props();
  const { reel } = $derived(match);
  const { opponent, colour } = $derived(view.terms);
  const isFriendly = $derived(opponent.kind === 'friend');
  let selected = $state<string>();
  let isTyping = $state(false);
  let showsMenu = $state(false);
  let isAdjusting = $state(false);

  const switches = new Switches<'turn'>('pass and play', []);
  const isFlipped = $derived(router.param('flip') !== undefined);
  const nearSide = $derived(isFriendly && switches.has('turn') ? match.last.turn : colour);
  const orientation = $derived(isFlipped ? opposite(nearSide) : nearSide);

  const place = $derived({
    start: view.start,
    moves: reel.frames.slice(1, reel.cursor + 1).map(({ move }) => move?.uci ?? ''),
  });
  const panels = new Panels('play', [], () => place);
  panels.showRating(untrack(() => (opponent.kind === 'human' ? opponent.rating : undefined)));
  const hint = new Hint(() => place);

  const onmove = $derived(match.awaitsPerson && reel.isAtEnd ? (uci: string) => match.move(uci) : undefined);
  const premover = $derived(!isFriendly && !view.result && reel.isAtEnd ? colour : undefined);
  const showsDots = $derived(panels.switches.has('dots') && (isFriendly || reel.frame.turn === colour));

  const menu = $derived({
    'This game': [
      ...gameCommands(match, view),
      ...(opponent.kind === 'human' && !view.result
        ? [{ keys: ['o'], label: 'Change the opponent', run: () => (isAdjusting = true) }]
        : []),
    ],
    View: [
      {
        keys: ['f'],
        label: 'Flip the board',
        run: () => router.setParams({ flip: isFlipped ? undefined : 1 }),
      },
      ...(isFriendly
        ? [
            {
              keys: ['o'],
              label: 'Turn after each move',
              isOn: switches.has('turn'),
              run: () => switches.toggle('turn'),
            },
          ]
        : []),
      ...lookAndSound(),
    ],
  });
  useKeys(() => [
    ...Object.values(menu).flat(),
    { keys: ['Escape'], label: 'Back to the game', run: () => reel.go(Infinity) },
    { keys: ['.'], label: 'More', run: () => (showsMenu = true) },
  ]);
</script>

{#snippet bar()}<AdvantageBar evaluation={panels.engine.value?.evaluation} {orientation} />{/snippet}

<BoardLayout title="Game" edge={panels.switches.has('bar') ? bar : undefined} pinsFooter>
  {#snippet board()}
    <Board
      frame={reel.frame}
      {orientation}
      {onmove}
      {premover}
      shapes={[...panels.arrows, ...hint.shapes]}
      autoQueen={settings.current?.analysis.auto_queen}
      onselect={(square) => (selected = square)}
    >
      {#if showsDots}<DotsAndPills dots={panels.dots.value} {selected} {orientation} />{/if}
    </Board>
  {/snippet}
  {#snippet header()}
    <h1 class="for-screen-readers">Game</h1>
    {#each [opposite(orientation), orientation] as side (side)}<PlayerCard {match} {view} {side} />{/each}
  {/snippet}

  <div class="parts">
    {@render children()}
    {#if view.result}<ResultCard {view} result={view.result} />{/if}
    {#if view.is_draw_declined && !view.result}<Notice>
        <span role="status">The draw is declined.</span>
      </Notice>{/if}
    {#if hint.step === 1}<p class="soft small">Move the circled piece. Ask again to see where.</p>{/if}
    {#if hint.feed.error}<Notice tone="bad">{hint.feed.error}</Notice>{/if}
    {#if opponent.kind === 'human'}
      <MoodLine thoughts={view.report.thoughts} isAdaptive={opponent.adaptive} />
    {/if}
    <PanelSwitches {panels} offered={['bar', 'dots', 'book', 'people']} />
    {#if panels.switches.has('dots')}
      <p class="soft small">
        A dot grades a piece’s best move, from blue to red. Pick a piece up to see each square’s.
      </p>
    {/if}
    {#if panels.switches.has('bar')}
      <Thinking
        feed={panels.engine}
        frame={reel.frame}
        showsLine={!isFriendly && reel.frame.turn !== colour}
      />
    {/if}
    <PanelStack {panels} frame={reel.frame} onplay={([uci]) => uci && onmove?.(uci)} />
    <MoveList frames={reel.frames} cursor={reel.cursor} onchoose={(ply) => reel.go(ply)} />
    {#if !reel.isAtEnd && !view.result}
      <button class="button primary" onclick={() => reel.go(Infinity)}>
        Back to the game <kbd aria-hidden="true">Esc</kbd>
      </button>
    {/if}
  </div>

  {#snippet footer()}
    <Controls {match} {view} {hint} />
    <div class="row walk">
      <div class="typing" onfocusin={() => (isTyping = true)} onfocusout={() => (isTyping = false)}>
        <!-- A move that is typed too early must not be taken for the page's keys. -->
        <MoveInput
          fen={reel.frame.fen}
          {onmove}
          onstart={isTyping && !view.result ? () => reel.go(Infinity) : undefined}
        />
      </div>
      <Stepper {reel} />
      <button class="button quiet icon" aria-label="More" title="More (.)" onclick={() => (showsMenu = true)}>
        <Ellipsis />
      </button>
    </div>
  {/snippet}
</BoardLayout>

{#if isAdjusting && opponent.kind === 'human'}
  <AdjustOpponent {match} {opponent} onclose={() => (isAdjusting = false)} />
{/if}
{#if showsMenu}<Menu title="More" groups={menu} onclose={() => (showsMenu = false)} />{/if}

<style>
  .parts {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: var(--space-3);
  }

  .walk {
    flex-wrap: nowrap;
    gap: 0;
  }

  .typing {
    flex: 1;
    min-width: 0;
    margin-right: var(--space-2);
  }

  @media (orientation: portrait) and (width < 40rem) {
    .typing {
      display: none;
    }
  }
</style>
