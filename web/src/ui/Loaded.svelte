<!-- Shows what has been fetched, or that it is loading, or why it failed. -->
<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';
  import { activity } from '../api/activity.svelte';
  import type { Live } from '../api/live.svelte';
  import Spinner from './Spinner.svelte';
  import TryAgain from './TryAgain.svelte';

  let { live, children }: { live: Live<T>; children?: Snippet<[T]> } = $props();
</script>

{#if live.error && !activity.isOffline}
  <TryAgain error={live.error} onretry={() => live.reload()} />
{/if}
{#if live.value !== undefined}
  {@render children?.(live.value)}
{:else if !live.error}
  <Spinner />
{/if}
