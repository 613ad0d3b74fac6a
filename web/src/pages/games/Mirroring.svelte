<!-- Whether the chosen collection is mirrored to a file, and which mirrors have fallen behind. -->
<script lang="ts">
  import { api, call, messageOf } from '../../api/client';
  import { Live } from '../../api/live.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import { count } from '../../ui/format';
  import Notice from '../../ui/Notice.svelte';
  import { reporting, toasts } from '../../ui/toasts.svelte';

  let { collection }: { collection: number | undefined } = $props();
  const mirrors = new Live(() => call(api.GET('/api/mirrors')));
  const mirror = $derived(mirrors.value?.find((mirror) => mirror.collection === collection));
  let asking = $state<{ path: string; error?: string }>();

  const of = (collection: number): { params: { path: { collection: number } } } => ({
    params: { path: { collection } },
  });

  async function start(collection: number, path: string): Promise<void> {
    const { added } = await call(api.PUT('/api/mirrors/{collection}', { ...of(collection), body: { path } }));
    toasts.show({ text: `${count(added, 'game')} added to the file.` });
    asking = undefined;
  }

  const stop = (collection: number): unknown =>
    reporting(() => call(api.DELETE('/api/mirrors/{collection}', of(collection))));
</script>

{#each mirrors.value ?? [] as { collection, path, trouble } (collection)}
  {#if trouble}
    <Notice tone="caution">
      {trouble}
      <button class="link" onclick={() => reporting(() => start(collection, path))}>Try again</button>
      <button class="link" onclick={() => stop(collection)}>Stop mirroring</button>
    </Notice>
  {/if}
{/each}

{#if mirror}
  <p class="soft small">
    New games are appended to {mirror.path}.
    <button class="link" onclick={() => stop(mirror.collection)}>Stop mirroring</button>
  </p>
{:else if collection && mirrors.value}
  <p class="small">
    <button class="link" onclick={() => (asking = { path: '' })}>Mirror this collection to a PGN file</button>
  </p>
{/if}

{#if asking && collection}
  {const form = $derived(asking)}
  <Dialog title="Mirror to a PGN file" onclose={() => (asking = undefined)}>
    <form
      class="stack"
      onsubmit={(event) => {
        event.preventDefault();
        start(collection, form.path).catch((error: unknown) => (form.error = messageOf(error)));
      }}
    >
      <p class="soft small">
        The collection’s games are appended to the file, now and as they arrive. Whatever else is in it is
        left alone.
      </p>
      <input
        aria-label="The file’s full path"
        placeholder="The file’s full path, ending in .pgn"
        required
        spellcheck="false"
        bind:value={form.path}
      />
      {#if form.error}<Notice tone="bad">{form.error}</Notice>{/if}
      <div class="row">
        <button class="button primary">Mirror</button>
        <button class="button quiet" type="button" onclick={() => (asking = undefined)}>Cancel</button>
      </div>
    </form>
  </Dialog>
{/if}

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
