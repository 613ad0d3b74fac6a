import type { operations } from '../../api/schema';
import { router } from '../../ui/router.svelte';

export type SortKey = NonNullable<NonNullable<operations['list_games']['parameters']['query']>['sort']>;

/** Each with whether it is first sorted upwards. */
export const SORTS: Record<SortKey, { label: string; ascending: boolean }> = {
  date: { label: 'Date', ascending: false },
  white: { label: 'White', ascending: true },
  black: { label: 'Black', ascending: true },
  rating: { label: 'Rating', ascending: false },
  result: { label: 'Result', ascending: true },
  eco: { label: 'Opening', ascending: true },
  speed: { label: 'Speed', ascending: true },
  length: { label: 'Moves', ascending: false },
};
const KEYS = Object.keys(SORTS) as SortKey[];

export function orderAtAddress(): { sort: SortKey; ascending: boolean } {
  const sort = router.oneOf('sort', KEYS) ?? 'date';
  return { sort, ascending: router.param('ascending') === 'true' };
}

/** By the same column again, the other way round. */
export function sortBy(sort: SortKey): void {
  const now = orderAtAddress();
  const ascending = now.sort === sort ? !now.ascending : SORTS[sort].ascending;
  router.setParams({ sort: sort === 'date' ? '' : sort, ascending: ascending ? 'true' : '', offset: '' });
}

export const sortByNext = (): void => sortBy(KEYS[KEYS.indexOf(orderAtAddress().sort) + 1] ?? 'date');
