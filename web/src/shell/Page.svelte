<!-- The frame of a page without a board: its heading, the jobs that are going on, and one column. -->
<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import type { Snippet } from 'svelte';
  import { router } from '../ui/router.svelte';
  import Jobs from './Jobs.svelte';
  import { guideTo } from './routes';

  interface Props {
    title: string;
    back?: { href: string; label: string };
    narrow?: boolean;
    actions?: Snippet;
    children: Snippet;
  }

  let { title, back, narrow = false, actions, children }: Props = $props();
</script>

<svelte:head><title>{title} · Hindsight</title></svelte:head>

<div class={['page', { narrow }]}>
  <header>
    {#if back}<a class="back small" href={back.href}><ArrowLeft /> {back.label}</a>{/if}
    <div class="row apart">
      <h1>{title}</h1>
      {#if actions}<div class="row">{@render actions()}</div>{/if}
    </div>
  </header>
  <Jobs />
  {@render children()}
  {#if !router.path.startsWith('/guide')}<a class="help small" href={guideTo(router.path)}>
      Help with this page
    </a>{/if}
</div>

<style>
  .page {
    display: flex;
    flex-direction: column;
    gap: var(--space-5);
    max-width: 68rem;
    margin: 0 auto;
    padding: clamp(var(--space-4), 4vw, var(--space-6));
  }

  .narrow {
    max-width: 52rem;
  }

  h1 {
    min-width: 0;
  }

  /* A wider screen has Help in the navigation. */
  .help {
    align-self: center;
    padding: var(--space-2);
    color: var(--text-soft);

    @media (width >= 48rem) {
      display: none;
    }
  }

  .back {
    color: var(--text-soft);
    text-decoration: none;
  }
</style>
