<script lang="ts">
  import { useKeys } from '../ui/keys.svelte';
  import { type Panel, PANELS, type Panels } from './panels.svelte';

  interface Props {
    panels: Panels;
    offered: Panel[];
    /** One whose key the page needs for something else. */
    keyless?: Panel;
  }

  let { panels, offered: all, keyless }: Props = $props();
  const offered = $derived(all.filter((panel) => panel !== 'tablebase' || panels.isEnding));

  useKeys(() =>
    offered
      .filter((panel) => panel !== keyless)
      .map((panel) => ({
        keys: [PANELS[panel].key],
        label: PANELS[panel].help,
        run: () => panels.switches.toggle(panel),
      })),
  );
</script>

<div role="group" aria-label="Panels">
  {#each offered as panel (panel)}
    {const { key, label, help } = PANELS[panel]}
    <button
      class="chip"
      title={panel === keyless ? help : `${help} (${key.toUpperCase()})`}
      aria-keyshortcuts={panel === keyless ? undefined : key}
      aria-pressed={panels.switches.has(panel)}
      onclick={() => panels.switches.toggle(panel)}
    >
      {label}
    </button>
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(4.25rem, 1fr));
    gap: var(--space-1);
  }

  button {
    padding-inline: 2px;
  }
</style>
