<!-- One group of settings. It hands its fields a way to save, and shows why a change was refused. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { messageOf } from '../../api/client';
  import type { SettingsChange } from '../../api/schema';
  import { settings } from '../../api/settings.svelte';
  import Notice from '../../ui/Notice.svelte';
  import { router } from '../../ui/router.svelte';

  let { title, children }: { title: string; children: Snippet<[(change: SettingsChange) => Promise<void>]> } =
    $props();
  let error = $state<string>();

  /** As by `/settings?section=endgames`. */
  function showIfAskedFor(section: HTMLElement): void {
    if (router.param('section') === title.toLowerCase()) section.scrollIntoView();
  }

  async function save(change: SettingsChange): Promise<void> {
    error = await settings.change(change).then(() => undefined, messageOf);
  }
</script>

<section class="panel stack" aria-label={title} {@attach showIfAskedFor}>
  <h2>{title}</h2>
  {@render children(save)}
  {#if error}<Notice tone="bad">Not saved. {error}</Notice>{/if}
</section>
