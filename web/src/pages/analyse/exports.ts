import { api, call } from '../../api/client';
import type { Game } from '../../tree/game.svelte';
import { reporting, toasts } from '../../ui/toasts.svelte';

export const pgnOf = async (game: Game): Promise<string> =>
  (await call(api.POST('/api/pgn/write', { body: game.toTree() }))).pgn;

/** A phone that came in over plain HTTP has only the old way, which copies a selection. */
async function toClipboard(text: string): Promise<void> {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  const field = Object.assign(document.createElement('textarea'), { value: text, readOnly: true });
  (document.querySelector('dialog[open]') ?? document.body).append(field);
  field.select();
  const isCopied = document.execCommand('copy');
  field.remove();
  if (!isCopied) throw new Error('This browser does not let the page copy.');
}

export const copy = (what: string, text: () => string | Promise<string>): unknown =>
  reporting(async () => {
    await toClipboard(await text());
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
