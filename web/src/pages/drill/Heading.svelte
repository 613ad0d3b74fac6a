<!-- What is being trained, and how far along the drill is. -->
<script lang="ts">
  import type { Drill } from '../../api/schema';
  import { number } from '../../ui/format';

  let { drill, onskip, onend }: { drill: Drill; onskip: () => void; onend: () => void } = $props();
  const { done, open, left } = $derived(drill.tally);
</script>

<div class="heading">
  <h1 title={drill.title}>{drill.title}</h1>
  <p class="soft small figures">
    {drill.course?.lesson ? `Lesson ${drill.course.lesson} · ` : ''}{number(done)} done · {open > 0
      ? `${open} to repeat · `
      : ''}{number(left)} to go
  </p>
  <button class="button quiet" disabled={!drill.turn} onclick={onskip}>Skip <kbd>Z</kbd></button>
  <button class="button quiet" onclick={onend}>End <kbd>X</kbd></button>
  <progress aria-label="Cards done" value={done / Math.max(1, done + open + left)}></progress>
</div>

<style>
  .heading {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto auto;
    gap: 0 var(--space-1);
    align-items: center;
  }

  h1 {
    grid-area: 1 / 1;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .button {
    padding-inline: var(--space-2);
  }

  p {
    grid-area: 2 / 1 / auto / -1;
  }

  progress {
    grid-column: 1 / -1;
    margin-top: var(--space-2);
  }

  @media (orientation: portrait) {
    p {
      grid-column-end: 2;
    }

    .button {
      grid-row: 1 / 3;
    }

    progress {
      display: none;
    }
  }
</style>
