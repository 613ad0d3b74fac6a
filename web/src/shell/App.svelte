<script lang="ts">
  import Compass from '@lucide/svelte/icons/compass';
  import { activity } from '../api/activity.svelte';
  import { settings } from '../api/settings.svelte';
  import Importing from '../importing/Importing.svelte';
  import Empty from '../ui/Empty.svelte';
  import { handleKey, useKeys } from '../ui/commands.svelte';
  import { ignoreSecondClick } from '../ui/double-click';
  import { router } from '../ui/router.svelte';
  import TryAgain from '../ui/TryAgain.svelte';
  import KeyHelp from './KeyHelp.svelte';
  import Navigation from './Navigation.svelte';
  import { announceMining } from './announce.svelte';
  import Page from './Page.svelte';
  import { quitting } from './quit.svelte';
  import Quit from './Quit.svelte';
  import { resolve, SECTIONS } from './routes';
  import Toasts from './Toasts.svelte';

  const route = $derived(resolve(router.path));
  let showsHelp = $state(false);

  useKeys(() => [
    ...SECTIONS.map(({ path, label }, index) => ({
      symbol: String(index + 1),
      label: `Go to ${label}`,
      run: () => router.go(path),
    })),
    { key: 'help', label: 'Show this help', run: () => (showsHelp = true) },
  ]);

  announceMining();

  // An import, a command or another tab may have changed them.
  $effect(() => {
    if (activity.revision > 0) settings.load().catch(() => undefined);
  });
</script>

<svelte:window onkeydown={handleKey} onclickcapture={ignoreSecondClick} />

<Quit />
{#if !quitting.isDone}
  <Navigation onhelp={() => (showsHelp = true)} />
  <main>
    {#key router.path}
      {#if route}
        {#await route then { View, id }}
          <View {id} />
        {:catch}
          <!-- Hindsight has stopped, or an upgrade has replaced the page's files. -->
          <Page title="This page did not load">
            <TryAgain error="Check that Hindsight is still running." onretry={() => location.reload()} />
          </Page>
        {/await}
      {:else}
        <Page title="Not found">
          <Empty icon={Compass} title="There is nothing at this address">
            <a class="button primary" href="/">Go to Today</a>
          </Empty>
        </Page>
      {/if}
    {/key}
  </main>
  <Importing />
  <Toasts />
  {#if showsHelp}<KeyHelp onclose={() => (showsHelp = false)} />{/if}
{/if}

<style>
  main {
    padding: 0 0 var(--bar) var(--rail);
  }
</style>
