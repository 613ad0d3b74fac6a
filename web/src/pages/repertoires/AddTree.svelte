<!-- Puts a game with all its variations into a repertoire, old or new. -->
<script lang="ts">
  import { api, call, messageOf } from '../../api/client';
  import { Live } from '../../api/live.svelte';
  import type { Colour, Tree } from '../../api/schema';
  import { repertoireAddress } from '../../shell/addresses';
  import Field from '../../ui/Field.svelte';
  import { capitalised } from '../../ui/format';
  import Notice from '../../ui/Notice.svelte';
  import { router } from '../../ui/router.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import { edit, undoing } from './actions';

  const COLOURS: Colour[] = ['white', 'black'];

  let { tree, side, ondone }: { tree: () => Tree; side: Colour; ondone: () => void } = $props();
  const repertoires = new Live(() => call(api.GET('/api/repertoires')));
  let picked = $state<number | Colour>();
  let error = $state<string>();
  const chosen = $derived(picked ?? repertoires.value?.find(({ colour }) => colour === side)?.id ?? side);

  async function add(): Promise<void> {
    if (tree().moves.length === 0) throw new Error('Play some moves first.');
    const fresh = (colour: Colour): Promise<{ id: number; name: string }> =>
      call(api.POST('/api/repertoires', { body: { source: { kind: 'empty' }, colour } }));
    const target =
      typeof chosen === 'string' ? await fresh(chosen) : repertoires.value?.find(({ id }) => id === chosen);
    if (!target) return;
    await edit(target.id, { kind: 'add_tree', tree: tree() });
    const open = { label: 'Open it', run: () => router.go(repertoireAddress(target.id)) };
    toasts.show({ text: `Added to “${target.name}”.`, actions: [open, undoing(target.id)] });
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    add().then(ondone, (failure: unknown) => (error = messageOf(failure)));
  }
</script>

<form class="stack tight" {onsubmit}>
  <Field name="To a repertoire" help="Every variation, with its comments.">
    <select aria-label="Repertoire" bind:value={() => chosen, (value) => (picked = value)}>
      {#each repertoires.value ?? [] as { id, name } (id)}<option value={id}>{name}</option>{/each}
      {#each COLOURS as colour (colour)}<option value={colour}>
          A new one for {capitalised(colour)}
        </option>{/each}
    </select>
    <button class="button" aria-label="Add to the repertoire">Add</button>
  </Field>
  {#if error}<Notice tone="bad">{error}</Notice>{/if}
</form>

<style>
  select {
    max-width: 13rem;
  }
</style>
