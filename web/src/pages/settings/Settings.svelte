<script lang="ts">
  import CircleHelp from '@lucide/svelte/icons/circle-help';
  import { settings } from '../../api/settings.svelte';
  import Page from '../../shell/Page.svelte';
  import AnalysisSection from './AnalysisSection.svelte';
  import AppearanceSection from './AppearanceSection.svelte';
  import BackgroundSection from './BackgroundSection.svelte';
  import BackupSection from './BackupSection.svelte';
  import BrainMasterSection from './BrainMasterSection.svelte';
  import ComputerSection from './ComputerSection.svelte';
  import DrillSection from './DrillSection.svelte';
  import EndgameSection from './EndgameSection.svelte';
  import EngineSection from './EngineSection.svelte';
  import LevelSection from './LevelSection.svelte';
  import NamesSection from './NamesSection.svelte';
  import PhoneSection from './PhoneSection.svelte';
  import TokenSection from './TokenSection.svelte';
  import UndoSection from './UndoSection.svelte';
</script>

<Page title="Settings" narrow>
  {#snippet actions()}<a class="button" href="/guide"><CircleHelp /> Guide</a>{/snippet}
  {#if settings.current}
    <NamesSection />
    <LevelSection human={settings.current.human} />
    <DrillSection drill={settings.current.drill} />
    {#if settings.isGuest}
      <p><a href="/pocket" target="_self">Take a week of training along</a>, for when the computer is off.</p>
    {:else}<PhoneSection />{/if}
    <BackgroundSection background={settings.current.background} />
    {#if !settings.isGuest}<ComputerSection />{/if}
    <AnalysisSection analysis={settings.current.analysis} />
    <AppearanceSection appearance={settings.current.appearance} />
    {#if !settings.isGuest}<EngineSection
        engine={settings.current.engine}
        book={settings.current.book}
      />{/if}
    <EndgameSection endgames={settings.current.endgames} />
    <UndoSection />
    {#if settings.isGuest}
      <p class="soft">
        The engine, the token, files and backups are set on the computer that runs Hindsight.
      </p>
    {:else}
      <TokenSection />
      <BrainMasterSection />
      <BackupSection />
      <p class="soft small">
        Have you used the Hires chess trainer? <a href="/train/import">Bring your progress over</a>.
      </p>
    {/if}
  {/if}
  <p class="soft small">
    Changes are saved at once. Hindsight is free software under the GPL, version 3 or later. The classic
    pieces are by Colin M. L. Burnett, the book pieces are from Noto Sans Symbols, and the names of openings
    are Lichess’s.
  </p>
</Page>
