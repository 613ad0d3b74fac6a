import type { CardStatus, CardSummary } from '../api/schema';
import { inDays } from '../ui/format';

export const STATUSES: Record<CardStatus, { label: string; tone: string }> = {
  due: { label: 'Due', tone: 'accent' },
  new: { label: 'New', tone: 'neutral' },
  learning: { label: 'Learning', tone: 'neutral' },
  learned: { label: 'Learned', tone: 'good' },
  set_aside: { label: 'Set aside', tone: 'caution' },
  suspended: { label: 'Suspended', tone: 'neutral' },
  dropped: { label: 'Dropped', tone: 'neutral' },
};

export function statusText({ status, due_in_days }: CardSummary): string {
  const isScheduled = status === 'learning' || status === 'learned';
  if (!isScheduled || due_in_days == null) return STATUSES[status].label;
  return `${status === 'learned' ? 'Learned · back' : 'Back'} ${inDays(due_in_days)}`;
}
