<!-- Another level or style for the human-like opponent, in the middle of a game. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { api, call } from '../../api/client';
  import { Live } from '../../api/live.svelte';
  import type { PlayChoices } from '../../api/schema';
  import Dialog from '../../ui/Dialog.svelte';
  import Loaded from '../../ui/Loaded.svelte';
  import HumanFields from './HumanFields.svelte';
  import type { Match } from './match.svelte';

  interface Props {
    match: Match;
    opponent: Pick<PlayChoices, 'rating' | 'style'>;
    onclose: () => void;
  }

  let { match, opponent, onclose }: Props = $props();
  let choices = $state(untrack(() => ({ rating: opponent.rating, style: opponent.style })));
  const lobby = new Live(() => call(api.GET('/api/play')));

  function adjust(): void {
    void match.act({ adjust: { ...choices } });
    onclose();
  }
</script>

<Dialog title="Change the opponent" {onclose}>
  <Loaded live={lobby}>
    {#snippet children({ levels })}
      <div><HumanFields bind:choices {levels} /></div>
      <div><button class="button primary" onclick={adjust}>Play on</button></div>
    {/snippet}
  </Loaded>
</Dialog>
