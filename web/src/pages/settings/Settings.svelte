<script lang="ts">
  import { settings } from '../../api/settings.svelte';
  import Page from '../../shell/Page.svelte';
  import AnalysisSection from './AnalysisSection.svelte';
  import AppearanceSection from './AppearanceSection.svelte';
  import BrainMasterSection from './BrainMasterSection.svelte';
  import BackgroundSection from './BackgroundSection.svelte';
  import DrillSection from './DrillSection.svelte';
  import EndgameSection from './EndgameSection.svelte';
  import EngineSection from './EngineSection.svelte';
  import LevelSection from './LevelSection.svelte';
  import NamesSection from './NamesSection.svelte';
  import TokenSection from './TokenSection.svelte';
</script>

<Page title="Settings" narrow>
  {#if settings.current}
    <NamesSection />
    <LevelSection human={settings.current.human} />
    <DrillSection drill={settings.current.drill} />
    <BackgroundSection background={settings.current.background} />
    <AnalysisSection analysis={settings.current.analysis} />
    <AppearanceSection appearance={settings.current.appearance} />
    <EngineSection engine={settings.current.engine} book={settings.current.book} />
    <EndgameSection endgames={settings.current.endgames} />
    <TokenSection />
    <BrainMasterSection />
  {/if}
  <p class="soft small">
    Changes are saved at once. Hindsight is free software under the GPL, version 3 or later. The pieces are by
    Colin M. L. Burnett, and the names of openings are Lichess’s.
  </p>
</Page>
