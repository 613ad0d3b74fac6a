<!-- The lessons of one level, as small boards. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import type { Lesson, LessonLevel } from '../../api/schema';
  import Diagram from '../../board/Diagram.svelte';
  import { capitalised } from '../../ui/format';
  import { addressOf } from './choice';

  let { level, lessons }: { level: LessonLevel; lessons: Lesson[] } = $props();
</script>

<section class="stack tight" aria-label={capitalised(level)}>
  <div class="row">
    <h2>{capitalised(level)}</h2>
    <span class="soft small figures">
      {lessons.filter(({ solved }) => solved).length} of {lessons.length} solved
    </span>
  </div>
  <ul class="tiles">
    {#each lessons as lesson (lesson.id)}
      <li>
        <a class="tile small" href={addressOf(lesson)}>
          <Diagram fen={lesson.fen} orientation={lesson.side} />
          <strong>{lesson.title}</strong>
          <span class="soft">{lesson.theme}</span>
          {#if lesson.solved}<span class="badge" data-tone="good"><Check /> Solved</span>{/if}
        </a>
      </li>
    {/each}
  </ul>
</section>
