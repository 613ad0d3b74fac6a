<!-- Asks before it stops the program, and afterwards says that it has stopped. -->
<script lang="ts">
  import Power from '@lucide/svelte/icons/power';
  import { api, call, pause, untilItAnswers } from '../api/client';
  import ConfirmDialog from '../ui/ConfirmDialog.svelte';
  import Empty from '../ui/Empty.svelte';
  import { quitting } from './quit.svelte';

  const LOOK_EVERY_MS = 1500;

  async function quit(): Promise<void> {
    await call(api.POST('/api/quit'));
    quitting.isDone = true;
    void reloadOnceStarted();
  }

  async function reloadOnceStarted(): Promise<void> {
    // It goes on answering for a moment.
    await pause(LOOK_EVERY_MS);
    await untilItAnswers(LOOK_EVERY_MS);
    location.reload();
  }
</script>

{#if quitting.isDone}
  <main>
    <Empty icon={Power} title="Hindsight has stopped">
      <p>Everything is saved, and you can close this tab. Hindsight’s icon starts it again.</p>
    </Empty>
  </main>
{:else if quitting.isAsked}
  <ConfirmDialog
    title="Quit Hindsight?"
    action="Quit"
    onconfirm={quit}
    onclose={() => (quitting.isAsked = false)}
  >
    Everything is saved. Until you start it again, no new games are fetched and your phone cannot reach it.
  </ConfirmDialog>
{/if}

<style>
  main {
    max-width: 36rem;
    margin: 15vh auto 0;
    padding: var(--space-4);
  }
</style>
