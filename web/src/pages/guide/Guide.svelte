<script lang="ts">
  import Page from '../../shell/Page.svelte';
  import { router } from '../../ui/router.svelte';
  import { guidePage } from './pages';

  const name = router.path.split('/')[2] ?? '';
  const page = guidePage(name);

  function followAnchors(article: HTMLElement): () => void {
    const follow = (): void =>
      document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
    const followSoon = (): unknown => requestAnimationFrame(follow);
    const followLink = ({ target }: Event): unknown =>
      target instanceof Element && target.closest('a') && followSoon();
    // The pictures above an anchor move it as they arrive.
    void Promise.allSettled([...article.querySelectorAll('img')].map((picture) => picture.decode())).then(
      follow,
    );
    article.addEventListener('click', followLink);
    return () => article.removeEventListener('click', followLink);
  }
</script>

<Page
  title={page?.title ?? 'The guide has no such page'}
  back={name ? { href: '/guide', label: 'Guide' } : undefined}
  narrow
>
  <!-- eslint-disable-next-line svelte/no-at-html-tags -- The text is the project's own, fixed when it is built. -->
  <article {@attach followAnchors}>{@html page?.html ?? ''}</article>
</Page>

<style>
  article {
    line-height: 1.6;
    overflow-wrap: break-word;

    :global {
      > * {
        margin-block: 0 var(--space-4);
      }

      :is(h2, h3) {
        margin-block: var(--space-6) var(--space-2);
        scroll-margin-top: var(--space-4);
      }

      :is(ul, ol) {
        padding-left: var(--space-5);
        list-style: revert;
      }

      li + li {
        margin-top: var(--space-2);
      }

      img {
        max-width: 100%;
        max-height: 36rem;
        border: 1px solid var(--line);
        border-radius: var(--space-2);
      }

      table {
        width: 100%;
        border-collapse: collapse;
      }

      :is(th, td) {
        padding: var(--space-2);
        border-bottom: 1px solid var(--line);
        text-align: left;
        vertical-align: top;
        white-space: normal;
      }

      :is(code, pre) {
        overflow-wrap: anywhere;
        white-space: pre-wrap;
      }
    }
  }
</style>
