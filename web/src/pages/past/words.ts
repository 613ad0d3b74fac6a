import type { Unmove } from '../../api/schema';

export const originOf = (unmove: Unmove): string => unmove.move.slice(0, 2);
export const landingOf = (unmove: Unmove): string => unmove.move.slice(2, 4);

/** What standard notation leaves out. */
export const detailOf = (unmove: Unmove): string =>
  `from ${originOf(unmove)}${unmove.took ? `, took ${unmove.took}` : ''}`;
