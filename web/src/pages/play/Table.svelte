<!-- One game, played or being played. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { activity } from '../../api/activity.svelte';
  import Page from '../../shell/Page.svelte';
  import TryAgain from '../../ui/TryAgain.svelte';
  import { Match } from './match.svelte';
  import Seat from './Seat.svelte';

  let { id }: { id: number } = $props();
  const match = new Match(untrack(() => id));
  onMount(() => match.watch());

  // A server that has come back carries on where the game was.
  $effect(() => {
    if (!activity.isOffline) untrack(() => match.error && match.open());
  });
</script>

{#snippet failure()}
  {#if match.error}
    <TryAgain error={match.error} onretry={() => match.open()} />
  {/if}
{/snippet}

{#if match.view}
  <Seat {match} view={match.view}>{@render failure()}</Seat>
{:else if match.error}
  <Page title="Game" back={{ href: '/play', label: 'Play' }}>{@render failure()}</Page>
{/if}
