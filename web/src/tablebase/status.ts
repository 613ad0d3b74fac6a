import type { TableStatus } from '../api/schema';
import { count } from '../ui/format';

export function tablesAtHand({ files, complete_to }: TableStatus): string {
  if (complete_to) return `You have every table of up to ${complete_to} pieces (${count(files, 'file')}).`;
  return files > 0
    ? `You have ${count(files, 'file')} of tables, but no complete set.`
    : 'You have no tables yet.';
}
