<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Library from '@lucide/svelte/icons/library-big';
  import { api, call } from '../../api/client';
  import { Live } from '../../api/live.svelte';
  import ChooseFiles from '../../importing/ChooseFiles.svelte';
  import Page from '../../shell/Page.svelte';
  import Empty from '../../ui/Empty.svelte';
  import { count, number } from '../../ui/format';
  import { useKeys } from '../../ui/keys.svelte';
  import Loaded from '../../ui/Loaded.svelte';
  import Pager from '../../ui/Pager.svelte';
  import { router } from '../../ui/router.svelte';
  import Accounts from './Accounts.svelte';
  import GameTable from './GameTable.svelte';
  import Mirroring from './Mirroring.svelte';

  const PAGE_SIZE = 50;
  const text = $derived(router.param('text'));
  const collection = $derived(Number(router.param('collection')) || undefined);

  const collections = new Live(() => call(api.GET('/api/collections')));
  const list = new Live(() => {
    const query = { text, collection, offset: Number(router.param('offset') ?? 0), limit: PAGE_SIZE };
    return call(api.GET('/api/games', { params: { query } }));
  });

  let search = $state<HTMLInputElement>();
  useKeys(() => [{ keys: ['/'], label: 'Search', run: () => search?.focus() }]);
</script>

<Page title="Games">
  {#snippet actions()}
    {#if collections.value?.length}
      <a class="button" download href="/api/export/games{collection ? `?collection=${collection}` : ''}">
        <Download /> Export {collection ? 'collection' : 'all'}
      </a>
    {/if}
    <ChooseFiles label="Import games" primary />
  {/snippet}

  <Accounts />

  {#if collections.value?.length}
    <div class="row">
      <input
        bind:this={search}
        type="search"
        aria-label="Search"
        placeholder="Player, opening or ECO code"
        value={text}
        oninput={(event) => router.setParams({ text: event.currentTarget.value, offset: undefined })}
      />
      <select
        aria-label="Collection"
        value={String(collection ?? '')}
        onchange={(event) => router.setParams({ collection: event.currentTarget.value, offset: undefined })}
      >
        <option value="">All collections</option>
        {#each collections.value as { id, name, games } (id)}<option value={String(id)}>
            {name} ({number(games)})
          </option>{/each}
      </select>
      {#if list.value}<span class="soft small figures">{count(list.value.total, 'game')}</span>{/if}
    </div>
    <Mirroring {collection} />
  {/if}

  <Loaded live={list}>
    {#snippet children({ total, games })}
      {#if games.length > 0}
        <GameTable {games} />
      {:else if text || collection}
        <Empty icon={Library} title="No game matches" />
      {:else}
        <Empty icon={Library} title="No games yet">
          <p class="soft">Drop a file of your games anywhere on this page.</p>
        </Empty>
      {/if}
      <Pager {total} size={PAGE_SIZE} />
    {/snippet}
  </Loaded>
</Page>

<style>
  input {
    flex: 1 1 16rem;
  }
</style>
