<script lang="ts">
  import CircleHelp from '@lucide/svelte/icons/circle-help';
  import Power from '@lucide/svelte/icons/power';
  import { settings } from '../api/settings.svelte';
  import { router } from '../ui/router.svelte';
  import { quitting } from './quit.svelte';
  import { SECTIONS } from './routes';

  let { onhelp }: { onhelp: () => void } = $props();
  const current = $derived(
    router.path.startsWith('/guide')
      ? undefined
      : SECTIONS.findLast(({ path }) => router.path.startsWith(path)),
  );
</script>

<nav aria-label="Main">
  <img src="/icon.svg" alt="Hindsight" width="34" height="34" />
  {#each SECTIONS as section (section.path)}
    <a href={section.path} aria-current={section === current ? 'page' : undefined}>
      <span class="icon"><section.icon /></span>{section.label}
    </a>
  {/each}
  <button onclick={onhelp}><span class="icon"><CircleHelp /></span>Help</button>
  {#if !settings.isGuest}<button onclick={() => (quitting.isAsked = true)}>
      <span class="icon"><Power /></span>Quit
    </button>{/if}
</nav>

<style>
  nav {
    position: fixed;
    inset: 0 auto 0 0;
    z-index: 20;
    display: flex;
    flex-direction: column;
    gap: var(--space-3);
    width: var(--rail);
    padding: var(--space-4) 0;
    overflow-y: auto;
    border-right: 1px solid var(--line);
    background: var(--surface);
  }

  img {
    margin: 0 auto var(--space-3);
  }

  a,
  button {
    display: grid;
    gap: 2px;
    justify-items: center;
    padding: 0;
    border: 0;
    outline-offset: -2px;
    background: none;
    color: var(--text-soft);
    font-size: var(--text-xs);
    font-weight: 550;
    text-decoration: none;
    cursor: pointer;
  }

  button:first-of-type {
    margin-top: auto;
  }

  .icon {
    display: grid;
    place-items: center;
    width: min(3.25rem, 100%);
    height: 2rem;
    border-radius: 1rem;
    font-size: var(--text-l);
    transition: background var(--quick);
  }

  :is(a, button):hover .icon {
    background: var(--sunken);
  }

  a[aria-current] {
    color: var(--text);
  }

  nav a[aria-current] .icon {
    background: var(--accent-tint);
    color: var(--accent);
  }

  @media (height < 46rem) {
    nav {
      gap: var(--space-1);
    }
  }

  @media (width < 48rem) {
    nav {
      inset: auto 0 0;
      flex-direction: row;
      gap: 0;
      align-items: center;
      width: auto;
      height: var(--bar);
      padding: 0 var(--space-1) env(safe-area-inset-bottom);
      border-top: 1px solid var(--line);
      border-right: 0;
    }

    a {
      flex: 1 1 auto;
      gap: 0;
      min-width: 0;
      font-size: clamp(0.6rem, 2.8vw, var(--text-xs));
    }

    .icon {
      width: min(3.25rem, 10vw);
    }

    img,
    button {
      display: none;
    }
  }

  /* On a phone it gives way to a board. */
  @media (width < 48rem), (height < 30rem) {
    :global(:root:has(.board-layout)) {
      --rail: 0rem;
      --bar: 0rem;
    }

    :global(:root:has(.board-layout)) nav {
      display: none;
    }
  }
</style>
