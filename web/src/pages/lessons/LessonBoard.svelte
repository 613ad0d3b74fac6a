<!-- One lesson on the board, with its help. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { Feed } from '../../api/feed.svelte';
  import type { Lesson } from '../../api/schema';
  import Board from '../../board/Board.svelte';
  import BoardLayout from '../../board/BoardLayout.svelte';
  import { frameOf } from '../../board/frame';
  import MoveInput from '../../board/MoveInput.svelte';
  import MoveStrip from '../../board/MoveStrip.svelte';
  import Stepper from '../../board/Stepper.svelte';
  import { analysisOf } from '../../cards/analyse';
  import AnalyseLink from '../../cards/AnalyseLink.svelte';
  import PlayOutLink from '../../cards/PlayOutLink.svelte';
  import Remark from '../../cards/Remark.svelte';
  import SceneMessage from '../../cards/SceneMessage.svelte';
  import PeoplePanel from '../../panels/PeoplePanel.svelte';
  import { keyName, useKeys } from '../../ui/keys.svelte';
  import Notice from '../../ui/Notice.svelte';
  import { router } from '../../ui/router.svelte';
  import Spinner from '../../ui/Spinner.svelte';
  import { addressOf } from './choice';
  import LessonHeading from './LessonHeading.svelte';
  import { Try } from './try.svelte';

  let { lesson, lessons }: { lesson: Lesson; lessons: Lesson[] } = $props();
  const attempt = new Try(untrack(() => lesson.id));
  const reel = attempt.reel;
  let showsHint = $state(false);
  let showsCoach = $state(false);
  let rating = $state<number>();

  onMount(() => {
    attempt.open();
    return () => attempt.close();
  });

  const { stage, scene } = $derived(attempt.turn ?? { stage: undefined, scene: undefined });
  const isOpen = $derived(stage === 'asking' || stage === 'missed');
  const next = $derived(lessons[lessons.indexOf(lesson) + 1]);
  const answer = (uci: string): void => attempt.answer(uci);
  const onmove = $derived(stage === 'asking' && !attempt.isPending && reel.isAtEnd ? answer : undefined);

  const coach = new Feed('people', () =>
    showsCoach && scene?.asking ? { place: { start: scene.start, moves: scene.moves }, rating } : undefined,
  );

  function backToTheQuestion(): void {
    if (stage === 'missed') attempt.retry();
    else reel.go(Infinity);
  }

  function askTheCoach(): void {
    showsCoach = !showsCoach || stage === 'missed';
    backToTheQuestion();
  }

  const offers = $derived(
    [
      { key: 'Enter', label: 'Try again', run: () => attempt.retry(), on: stage === 'missed' },
      { key: 'Enter', label: 'Play it yourself', run: () => attempt.reset(), on: stage === 'shown' },
      {
        key: 'Enter',
        label: next ? 'Next lesson' : 'All lessons',
        run: () => router.go(addressOf(next)),
        on: stage === 'solved',
      },
      { key: 't', label: 'Hint', run: () => (showsHint = true), on: isOpen && !showsHint },
      { key: 'p', label: 'Ask the coach', run: askTheCoach, on: isOpen },
      { key: 'h', label: 'Show me', run: () => attempt.show(), on: isOpen },
      {
        key: 'u',
        label: 'Reset',
        run: () => attempt.reset(),
        on: attempt.moves.length > (stage === 'missed' ? 1 : 0),
      },
    ].filter(({ on }) => on),
  );

  useKeys(() =>
    offers.map(({ key, label, run }) => ({ keys: key === 'Enter' ? [key, ' '] : [key], label, run })),
  );
</script>

<BoardLayout title={lesson.title}>
  {#snippet board()}<Board
      frame={scene ? reel.frame : frameOf(lesson.fen)}
      orientation={lesson.side}
      shapes={reel.shapes}
      {onmove}
    />{/snippet}
  {#snippet header()}<LessonHeading {lesson} {lessons} />{/snippet}

  {#if attempt.error}
    <Notice tone="bad">
      {attempt.error} <button class="link" onclick={() => attempt.reset()}>Start the lesson again</button>
    </Notice>
  {/if}
  {#if scene}
    <SceneMessage {scene} />
    <div class="row offers">
      {#each offers as { key, label, run } (label)}
        <button class={['button', { primary: key === 'Enter' }]} aria-keyshortcuts={key} onclick={run}>
          {label} <kbd aria-hidden="true">{keyName(key)}</kbd>
        </button>
      {/each}
      {#if !isOpen}
        <AnalyseLink href={analysisOf(reel)} />
        <PlayOutLink frame={reel.frame} colour={lesson.side} />
      {/if}
    </div>
    {#if attempt.isPending && stage === 'asking'}<Spinner label="Checking your move…" />{/if}
    {#if showsHint && isOpen}
      <div role="status"><Remark message={{ tone: 'good', title: 'Hint', text: lesson.hint }} /></div>
    {/if}
    {#if showsCoach && scene.asking}<PeoplePanel feed={coach} bind:rating onplay={answer} />{/if}
    {#each scene.notes as note (note.title)}<Remark message={note} />{/each}
    <Remark message={{ tone: 'neutral', title: lesson.theme, text: lesson.rule }} />
    {#if scene.asking && lesson.moves_to_find > 1}
      <p class="soft small figures">Move {attempt.moves.length + 1} of {lesson.moves_to_find}</p>
    {/if}
  {:else if !attempt.error}
    <Spinner />
  {/if}

  {#snippet footer()}
    <MoveStrip {reel} />
    <div class="row">
      <MoveInput fen={reel.frame.fen} {onmove} onstart={isOpen ? backToTheQuestion : undefined} /><Stepper
        {reel}
      />
    </div>
  {/snippet}
</BoardLayout>
