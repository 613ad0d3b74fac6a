<!-- The moves that led to the board, to click on, and the way to save those that are not stored yet. -->
<script lang="ts">
  import { numbered } from '../../../ui/format';
  import { useKeys } from '../../../ui/keys.svelte';
  import { boardAddress } from '../address';
  import type { Desk } from './desk.svelte';

  let { desk }: { desk: Desk } = $props();
  const shown = $derived(desk.live.value);
  const save = (): unknown => desk.edit({ kind: 'add', line: desk.line });
  // An opponent's move alone is a gap, and what it wants is an answer.
  const isWorthSaving = $derived(desk.isUnsaved && desk.frame.turn !== shown?.repertoire.colour);

  useKeys(() => [{ keys: ['Enter'], label: 'Save the line', run: save, off: !desk.isUnsaved }]);
</script>

<div class="stack tight">
  <p class="soft small">
    {shown?.line.opening ?? (desk.frames.length > 1 ? 'An unnamed line' : 'The start')}
  </p>
  <ol class="row" aria-label="Moves so far">
    {#each desk.frames.slice(1) as { move }, index (index)}
      {#if move}
        <li>
          <button
            class={{ unsaved: shown?.stored[index] === false && shown.line.moves[index] === move.uci }}
            aria-current={index === desk.frames.length - 2}
            onclick={() => desk.backTo(index + 1)}
          >
            {move.colour === 'white' || index === 0
              ? numbered(move.moveNumber, move.colour, move.san)
              : move.san}
          </button>
        </li>
      {/if}
    {/each}
  </ol>
  {#if desk.here?.transposes_to}
    {const line = $derived(desk.here.transposes_to)}
    <p class="soft small">
      The same position as after <a href={boardAddress(desk.id, line)}>{line.text || 'no move'}</a>.
    </p>
  {/if}
  {#if isWorthSaving}
    <button class="button primary" onclick={save}>Save this line <kbd aria-hidden="true">Enter</kbd></button>
  {/if}
</div>

<style>
  ol {
    gap: 2px;
    margin-left: -0.4rem;
  }

  li button {
    padding: 0.2rem 0.4rem;
    border: 0;
    border-radius: var(--radius-s);
    background: none;
    font-size: var(--text-s);
    font-weight: 550;
    cursor: pointer;
  }

  li button:hover {
    background: var(--sunken);
  }

  li button[aria-current='true'] {
    background: var(--accent-tint);
    color: var(--accent);
  }

  li .unsaved {
    font-style: italic;
    text-decoration: underline dashed;
  }
</style>
