import type { Goal, Site } from '../api/schema';
import { number } from '../ui/format';

export const SITES: Record<Site, string> = { lichess: 'Lichess', chesscom: 'Chess.com' };

/** How far back to go: a number of games, or all of them. */
export type Reach = number | 'all';

export const USUAL_REACH = 500;
export const REACHES: Reach[] = [USUAL_REACH, 1000, 2000, 'all'];

export const reachName = (reach: Reach): string => (reach === 'all' ? 'All' : `Last ${number(reach)}`);
export const reachOf = (goal: Goal): Reach => (goal === 'all' ? goal : goal.last);
export const goalOf = (reach: Reach): Goal => (reach === 'all' ? reach : { last: reach });
