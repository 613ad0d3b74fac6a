<!-- The moves that led to the board, to click on, and the way to save those that are not stored yet. -->
<script lang="ts">
  import MoveButtons from '../../../board/MoveButtons.svelte';
  import { boardAddress } from '../../../shell/addresses';
  import { useKeys } from '../../../ui/keys.svelte';
  import type { Desk } from './desk.svelte';

  let { desk }: { desk: Desk } = $props();
  const shown = $derived(desk.live.value);
  const save = (): unknown => desk.edit({ kind: 'add', line: desk.line });
  const replace = (): unknown => desk.edit({ kind: 'replace', line: desk.line });
  // An opponent's move alone is a gap, and what it wants is an answer.
  const isWorthSaving = $derived(desk.isUnsaved && desk.frame.turn !== shown?.repertoire.colour);

  useKeys(() => [
    { keys: ['Enter'], label: 'Save the line', run: save, off: !desk.isUnsaved },
    {
      keys: ['r'],
      label: 'Save it in place of your other move',
      run: replace,
      off: !desk.here?.instead_of.length,
    },
  ]);
</script>

<div class="stack tight">
  <p class="soft small">
    {shown?.line.opening ?? (desk.frames.length > 1 ? 'An unnamed line' : 'The start')}
  </p>
  <MoveButtons
    frames={desk.frames}
    cursor={desk.line.moves.length}
    isFaint={(plies) => desk.here?.stored[plies - 1] === false}
    onchoose={(plies) => desk.backTo(plies)}
  />
  {#if desk.here?.transposes_to}
    {const line = $derived(desk.here.transposes_to)}
    <p class="soft small">
      The same position as after <a href={boardAddress(desk.id, line)}>{line.text || 'no move'}</a>.
    </p>
  {/if}
  {#if desk.here?.instead_of.length}
    {const rivals = $derived(desk.here.instead_of.join(' and '))}
    <p class="small">Your repertoire has {rivals} instead.</p>
    <div class="row">
      <button class="button primary" onclick={save}>Keep both <kbd aria-hidden="true">Enter</kbd></button>
      <button class="button" onclick={replace}>Replace {rivals} <kbd aria-hidden="true">R</kbd></button>
    </div>
  {:else if isWorthSaving}
    <button class="button primary" onclick={save}>Save this line <kbd aria-hidden="true">Enter</kbd></button>
  {/if}
</div>
