<!-- One of the collections whose games count as the user's own, or all of them. -->
<script lang="ts">
  import { api, call } from '../api/client';
  import { Live } from '../api/live.svelte';

  interface Props {
    chosen: number | null | undefined;
    onchange: (collection: number | undefined) => void;
  }

  let { chosen, onchange }: Props = $props();

  const collections = new Live(() => call(api.GET('/api/collections')));
  const own = $derived(collections.value?.filter(({ reference }) => !reference) ?? []);
</script>

<select
  aria-label="Collection"
  value={String(chosen ?? '')}
  onchange={(event) => onchange(Number(event.currentTarget.value) || undefined)}
>
  <option value="">Any collection</option>
  {#each own as { id, name } (id)}<option value={String(id)}>{name}</option>{/each}
</select>

<style>
  select {
    max-width: 14rem;
    text-overflow: ellipsis;
  }
</style>
