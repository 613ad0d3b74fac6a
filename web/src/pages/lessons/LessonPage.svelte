<script lang="ts">
  import GraduationCap from '@lucide/svelte/icons/graduation-cap';
  import { api, call } from '../../api/client';
  import { Live } from '../../api/live.svelte';
  import Page from '../../shell/Page.svelte';
  import Empty from '../../ui/Empty.svelte';
  import Loaded from '../../ui/Loaded.svelte';
  import { router } from '../../ui/router.svelte';
  import { addressOf, ofChosenLevel } from './choice';
  import LessonBoard from './LessonBoard.svelte';

  const id = router.path.split('/')[3];
  const lessons = new Live(() => call(api.GET('/api/lessons')));
  const lesson = $derived(lessons.value?.find((lesson) => lesson.id === id));
</script>

{#if lesson && lessons.value}
  {const chosen = $derived(ofChosenLevel(lessons.value))}
  <LessonBoard {lesson} lessons={chosen.includes(lesson) ? chosen : lessons.value} />
{:else}
  <Page title="Lesson" back={{ href: addressOf(), label: 'Lessons' }}>
    <Loaded live={lessons}>
      <Empty icon={GraduationCap} title="There is no such lesson">
        <a class="button primary" href={addressOf()}>See all lessons</a>
      </Empty>
    </Loaded>
  </Page>
{/if}
