<script lang="ts">
  import { api, call } from '../../api/client';
  import { Live } from '../../api/live.svelte';
  import { importer } from '../../importing/importer.svelte';
  import Page from '../../shell/Page.svelte';
  import Loaded from '../../ui/Loaded.svelte';
  import Agenda from './Agenda.svelte';
  import Welcome from './Welcome.svelte';

  const today = new Live(() => call(api.GET('/api/today')));

  // The welcome stays while its import runs, which ends in a drill.
  let isWelcoming = $state(false);
  $effect.pre(() => {
    if (today.value && !importer.reading) isWelcoming = today.value.games + today.value.counts.cards === 0;
  });
</script>

{#if isWelcoming}
  <Welcome />
{:else if today.value || today.error}
  <Page title="Today" narrow>
    <Loaded live={today}>
      {#snippet children(today)}<Agenda {today} />{/snippet}
    </Loaded>
  </Page>
{/if}
