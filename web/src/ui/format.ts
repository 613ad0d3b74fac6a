// Making a format takes a hundred times as long as using it.
const NUMBER = new Intl.NumberFormat('en');
const UTC_DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });
const MOMENT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

export const number = (value: number): string => NUMBER.format(value);

/** "1 game", "2,000 games". */
export const count = (value: number, noun: string): string =>
  `${number(value)} ${noun}${value === 1 ? '' : 's'}`;

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** A chance that is too small to round is still not none. */
export const likelihood = (chance: number): string => (chance < 0.005 ? '<1%' : percent(chance));

/** An accuracy is out of 100 already, and unknown for a side that made no move. */
export const accuracyText = (accuracy?: number | null): string =>
  typeof accuracy === 'number' ? `${Math.round(accuracy)}%` : '–';

/** Those that there are, in one line. */
export const dotted = (facts: unknown[]): string => facts.filter(Boolean).join(' · ');

/** "4:07". */
export const clockTime = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** A game's date is in UTC, as its tags are. */
export const gameDate = (unixSeconds: number): string => UTC_DATE.format(unixSeconds * 1000);

export const moment = (unixSeconds: number): string => MOMENT.format(unixSeconds * 1000);

/** Rounded as an estimate should be. */
export function duration(seconds: number): string {
  if (seconds < 58) return `${Math.max(5, Math.round(seconds / 5) * 5)} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  return `${number(Math.round(seconds / 1800) / 2)} h`;
}

export function inDays(days: number): string {
  if (days <= 0) return 'today';
  if (days === 1) return 'tomorrow';
  return days < 60 ? `in ${days} days` : `in ${Math.round(days / 30)} months`;
}

/** "12. Nf3" or "12… Nf6". */
export const numbered = (moveNumber: number, colour: 'white' | 'black', san: string): string =>
  `${moveNumber}${colour === 'white' ? '.' : '…'}\u00a0${san}`;
