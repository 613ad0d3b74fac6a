import { api, call } from '../../api/client';
import type { Game } from '../../tree/game.svelte';
import { reporting, toasts } from '../../ui/toasts.svelte';

export const pgnOf = async (game: Game): Promise<string> =>
  (await call(api.POST('/api/pgn/write', { body: game.toTree() }))).pgn;

export const copy = (what: string, text: () => string | Promise<string>): unknown =>
  reporting(async () => {
    await navigator.clipboard.writeText(await text());
    toasts.show({ text: `${what} copied.` });
  });

export const copyFen = (game: Game): unknown => copy('FEN', () => game.frame.fen);

export const copyPgn = (game: Game): unknown => copy('PGN', () => pgnOf(game));

export function download(file: Blob, name: string): void {
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(file),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
