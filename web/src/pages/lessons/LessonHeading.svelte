<!-- Which lesson this is, and the ways to the others. -->
<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import Check from '@lucide/svelte/icons/check';
  import Shuffle from '@lucide/svelte/icons/shuffle';
  import SkipForward from '@lucide/svelte/icons/skip-forward';
  import type { Lesson } from '../../api/schema';
  import { capitalised } from '../../ui/format';
  import { useKeys } from '../../ui/keys.svelte';
  import { router } from '../../ui/router.svelte';
  import { addressOf, openRandom } from './choice';

  let { lesson, lessons }: { lesson: Lesson; lessons: Lesson[] } = $props();
  const place = $derived(lessons.indexOf(lesson));
  const random = (): void => openRandom(lessons.filter((other) => other !== lesson));

  useKeys(() => [
    { keys: ['.'], label: 'The next lesson', run: () => router.go(addressOf(lessons[place + 1])) },
    { keys: [','], label: 'The lesson before', run: () => router.go(addressOf(lessons[place - 1])) },
    { keys: ['z'], label: 'A random lesson, unsolved ones first', run: random },
    { keys: ['x'], label: 'All lessons', run: () => router.go(addressOf()) },
  ]);
</script>

<div class="heading">
  <a class="button quiet icon" href={addressOf()} aria-label="All lessons" title="All lessons">
    <ArrowLeft />
  </a>
  <div>
    <h1>{lesson.title}</h1>
    <p class="soft small figures">
      {capitalised(lesson.level)} · {place + 1} of {lessons.length}
      {#if lesson.solved}<span class="badge" data-tone="good"><Check /> Solved</span>{/if}
    </p>
  </div>
  <button class="button quiet icon" aria-label="Random lesson" title="Random lesson" onclick={random}>
    <Shuffle />
  </button>
  <a
    class="button quiet icon"
    href={addressOf(lessons[place + 1])}
    aria-label="Skip this lesson"
    title="Skip this lesson"
  >
    <SkipForward />
  </a>
</div>

<style>
  .heading {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto auto;
    align-items: center;
    margin-inline: calc(-1 * var(--space-2));
  }
</style>
