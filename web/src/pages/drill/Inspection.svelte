<!-- The ways to look into a card, once its answer is known. -->
<script lang="ts">
  import type { Source } from '../../api/schema';
  import type { Reel } from '../../board/reel.svelte';
  import { analysisOf } from '../../cards/analyse';
  import AnalyseLink from '../../cards/AnalyseLink.svelte';
  import PlayOutLink from '../../cards/PlayOutLink.svelte';
  import type { Panels } from '../../panels/panels.svelte';
  import PanelStack from '../../panels/PanelStack.svelte';
  import PanelSwitches from '../../panels/PanelSwitches.svelte';
  import { router } from '../../ui/router.svelte';
  import Copying from './Copying.svelte';

  let { source, reel, panels }: { source: Source; reel: Reel; panels: Panels } = $props();
</script>

<div class="ways">
  <AnalyseLink href={analysisOf(reel, source.occurrence)} />
  <PlayOutLink frame={reel.frame} colour={reel.scene?.orientation} />
  <PanelSwitches {panels} offered={['engine', 'book', 'threat', 'bar', 'tablebase']} keyless="threat" />
</div>
<PanelStack
  {panels}
  frame={reel.frame}
  onplay={(line, shown) => router.go(analysisOf(reel, source.occurrence, line, shown))}
/>
<Copying {reel} />

<style>
  .ways {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-2);
  }

  .ways > :global(:last-child) {
    grid-column: 1 / -1;
  }
</style>
