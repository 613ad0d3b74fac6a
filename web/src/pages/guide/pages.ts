/** The player's guide, from the same files that the manual has. */
import { Marked } from 'marked';

const FOLDER = '../../../../docs/guide/';
const TEXTS = import.meta.glob<string>('../../../../docs/guide/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const PICTURES = import.meta.glob<string>('../../../../docs/guide/pictures/*.png', {
  import: 'default',
  eager: true,
});

/** As GitHub makes them, so that the same links work there and here. */
const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} -]/gu, '')
    .replaceAll(' ', '-');

const markdown = new Marked({
  walkTokens(token) {
    if (token.type === 'image') token.href = PICTURES[FOLDER + String(token.href)] ?? '';
  },
  renderer: {
    heading({ depth, text, tokens }) {
      return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>`;
    },
    link({ href, tokens }) {
      const words = this.parser.parseInline(tokens);
      if (href.startsWith('http')) return `<a href="${href}" target="_blank" rel="noreferrer">${words}</a>`;
      // The rest of the manual is not in the program.
      if (href.startsWith('../')) return words;
      const [file = '', anchor] = href.split('#');
      return `<a href="${file && `/guide/${file.replace(/(README)?\.md$/, '')}`}${anchor ? `#${anchor}` : ''}">${words}</a>`;
    },
  },
});

export function guidePage(name: string): { title: string; html: string } | undefined {
  const [, title, text = ''] =
    /^# ([^\r\n]*)(.*)/s.exec(TEXTS[`${FOLDER}${name || 'README'}.md`] ?? '') ?? [];
  return title ? { title, html: markdown.parse(text, { async: false }) } : undefined;
}
