import type { Search } from '../library/search';

/** Whose games the explorer shows, and which of them. */
export interface Choices extends Search {
  /** Else the library. */
  lichess?: 'masters' | 'players';
}

export const NARROWING = ['speeds', 'from', 'to', 'min_rating', 'max_rating'] as const;
export const CHOICE_FIELDS = [...NARROWING, 'mine', 'colour', 'collection', 'lichess'];

const KEPT_AS = 'explorer';

export function lastChoices(): Choices {
  return JSON.parse(localStorage.getItem(KEPT_AS) ?? '{}') as Choices;
}

export function keepChoices(choices: Choices): void {
  localStorage.setItem(KEPT_AS, JSON.stringify(choices));
}
