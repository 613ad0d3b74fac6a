<script lang="ts">
  import { useKeys } from '../ui/keys.svelte';
  import { type Panel, PANELS, type Panels } from './panels.svelte';

  let { panels, offered: all }: { panels: Panels; offered: Panel[] } = $props();
  const offered = $derived(all.filter((panel) => panel !== 'tablebase' || panels.isEnding));

  useKeys(() =>
    offered.map((panel) => ({
      keys: [PANELS[panel].key],
      label: PANELS[panel].help,
      run: () => panels.switches.toggle(panel),
    })),
  );
</script>

<div role="group" aria-label="Panels">
  {#each offered as panel (panel)}
    {const { key, label, help } = PANELS[panel]}
    <button class="chip" title="{help} ({key.toUpperCase()})"
      aria-keyshortcuts={key}
      aria-pressed={panels.switches.has(panel)}
      onclick={() => panels.switches.toggle(panel)}
    >
      {label}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 2px;
  }

  button {
    flex: auto;
    max-width: 7rem;
    padding-inline: 2px;
  }
</style>
