import { api, call, withId } from '../../api/client';
import type { PlayView } from '../../api/schema';
import { analysisAddress } from '../../shell/addresses';
import type { Command } from '../../ui/keys.svelte';
import { router } from '../../ui/router.svelte';
import { reporting } from '../../ui/toasts.svelte';
import { copy, download } from '../analyse/exports';
import type { Match } from './match.svelte';

/** What can be done with a game beside playing it. */
export function gameCommands({ reel }: Match, { id, start, moves, terms }: PlayView): Command[] {
  const pgn = (): Promise<string> =>
    call(api.GET('/api/play/games/{id}/pgn', { ...withId(id), parseAs: 'text' }));
  const save = async (): Promise<void> => download(new Blob([await pgn()]), `hindsight-game-${id}.pgn`);
  const analysis = analysisAddress({ fen: start, moves, ply: reel.cursor, side: terms.colour });
  return [
    { keys: ['c'], label: 'Copy FEN', run: () => copy('FEN', () => reel.frame.fen) },
    { keys: ['g'], label: 'Copy PGN', run: () => copy('PGN', pgn) },
    { keys: ['s'], label: 'Download PGN', run: () => reporting(save) },
    { keys: ['a'], label: 'Analyse', run: () => router.go(analysis) },
    { keys: ['n'], label: 'New game', run: () => router.go('/play') },
  ];
}
