<script lang="ts">
  import Layers from '@lucide/svelte/icons/layers';
  import Plus from '@lucide/svelte/icons/plus';
  import ScanSearch from '@lucide/svelte/icons/scan-search';
  import { api, call } from '../../api/client';
  import { Live } from '../../api/live.svelte';
  import DeckList from '../../cards/DeckList.svelte';
  import Page from '../../shell/Page.svelte';
  import Empty from '../../ui/Empty.svelte';
  import { useKeys } from '../../ui/keys.svelte';
  import Loaded from '../../ui/Loaded.svelte';
  import NameDialog from '../../ui/NameDialog.svelte';
  import { router } from '../../ui/router.svelte';
  import Ways from './Ways.svelte';

  const decks = new Live(() => call(api.GET('/api/decks')));
  let isNaming = $state(false);

  useKeys(() => [
    { keys: ['f'], label: 'Find mistakes', run: () => router.go('/train/mine') },
    { keys: ['m'], label: 'Move in from Hires', run: () => router.go('/train/import') },
    { keys: ['n'], label: 'New deck', run: () => (isNaming = true) },
  ]);
</script>

<Page title="Train" narrow>
  {#snippet actions()}
    <button class="button" onclick={() => (isNaming = true)}><Plus /> New deck</button>
    <a class="button primary" href="/train/mine"><ScanSearch /> Find mistakes</a>
  {/snippet}
  <Ways />
  <Loaded live={decks}>
    {#snippet children(decks)}
      {#if decks.length > 0}
        <DeckList {decks} />
      {:else}
        <Empty icon={Layers} title="No decks yet">
          <p class="soft">Each mistake that is found in your games becomes a card in a deck.</p>
        </Empty>
      {/if}
    {/snippet}
  </Loaded>
  <p class="soft small">Have you used the Hires chess trainer? <a href="/train/import">Move in</a></p>
</Page>

{#if isNaming}
  <NameDialog
    title="New deck"
    action="Create"
    onsubmit={(name) => call(api.POST('/api/decks', { body: { name } }))}
    onclose={() => (isNaming = false)}
  />
{/if}
