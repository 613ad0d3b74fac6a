import type {
  InsightBar,
  InsightEstimate,
  InsightFigure,
  InsightUnit,
  InsightVerdict,
} from '../../api/schema';
import { count, gameDate, number } from '../../ui/format';

export const UNITS: Record<InsightUnit, string> = {
  points: 'points lost in 100 moves',
  mistakes: 'in 100 moves',
  share: 'share of games',
  accuracy: 'mean of games',
};

export const VERDICTS: Record<InsightVerdict, { label: string; tone: string }> = {
  better: { label: 'Better', tone: 'good' },
  worse: { label: 'Worse', tone: 'bad' },
  unclear: { label: 'No clear difference', tone: 'neutral' },
  too_few: { label: 'Too little to tell', tone: 'neutral' },
};

export function shown(value: number, unit: InsightUnit): string {
  const digits = { points: 2, mistakes: 1, share: 0, accuracy: 1 }[unit];
  return `${value.toFixed(digits).replace('-', '−')}${unit === 'share' || unit === 'accuracy' ? '%' : ''}`;
}

export const interval = ({ low, high }: InsightEstimate, unit: InsightUnit): string =>
  `${shown(low, unit)} to ${shown(high, unit)}`;

/** What a figure rests on. */
export function basis({ unit, games, amount, of, mistakes }: InsightFigure): string {
  if (unit === 'share') return `${number(amount)} of ${count(of, 'game')}`;
  if (unit === 'accuracy') return count(games, 'game');
  const counted = count(mistakes, unit === 'points' ? 'mistake' : 'blunder');
  return `${counted} in ${count(of, 'move')}, ${count(games, 'game')}`;
}

export const dates = ({ from, to }: { from?: number | null; to?: number | null }): string =>
  from && to ? [...new Set([from, to].map(gameDate))].join(' to ') : 'undated';

/** A day of the user's calendar, as the server writes it. */
export const dayName = (date: string, days = 0): string => gameDate(Date.parse(date) / 1000 + days * 86_400);

/** The value at a chart's right edge. The wide interval of a thin bar must not squeeze the others. */
export function scaleOf(bars: InsightBar[]): number {
  const reach = ({ figure }: InsightBar): number =>
    figure.unit === 'share' || figure.unit === 'accuracy'
      ? 100
      : 1.05 * Math.max(figure.peers, figure.verdict === 'too_few' ? figure.value : figure.high);
  return Math.max(...bars.map(reach));
}
