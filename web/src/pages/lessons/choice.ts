import type { Lesson, LessonLevel } from '../../api/schema';
import { router } from '../../ui/router.svelte';

export const LEVELS: LessonLevel[] = ['beginner', 'intermediate', 'advanced'];

/** The filter is part of the address, and goes along from lesson to lesson. */
export const chosenLevel = (): LessonLevel | undefined => router.oneOf('level', LEVELS);

export const ofChosenLevel = (lessons: Lesson[]): Lesson[] =>
  lessons.filter(({ level }) => level === (chosenLevel() ?? level));

/** Of a lesson, or else of the list. */
export function addressOf(lesson?: Lesson): string {
  const level = chosenLevel();
  return `/train/lessons${lesson ? `/${lesson.id}` : ''}${level ? `?level=${level}` : ''}`;
}

/** An unsolved one, for as long as there are any. */
export function openRandom(lessons: Lesson[]): void {
  const unsolved = lessons.filter(({ solved }) => !solved);
  const pool = unsolved.length > 0 ? unsolved : lessons;
  router.go(addressOf(pool[Math.floor(Math.random() * pool.length)]));
}
