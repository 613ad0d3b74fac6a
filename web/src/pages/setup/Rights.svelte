<!-- What a position has beside its pieces. -->
<script lang="ts">
  import Segmented from '../../ui/Segmented.svelte';
  import { CASTLINGS, type Draft } from './draft.svelte';

  let { draft = $bindable() }: { draft: Draft } = $props();
</script>

<Segmented
  label="Side to move"
  options={[
    { value: 'white', label: 'White to move' },
    { value: 'black', label: 'Black to move' },
  ] as const}
  value={draft.turn}
  onchange={(turn) => (draft.turn = turn)}
/>
<div class="rights small">
  {#each CASTLINGS as { letter, label } (letter)}
    {const isPossible = $derived(draft.possibleCastling.includes(letter))}
    <label class={{ soft: !isPossible }}>
      <input
        type="checkbox"
        disabled={!isPossible}
        checked={isPossible && draft.castling.includes(letter)}
        onchange={(event) =>
          (draft.castling =
            draft.castling.replaceAll(letter, '') + (event.currentTarget.checked ? letter : ''))}
      />
      {label}
    </label>
  {/each}
</div>
<label class="row apart small">
  En passant
  <select
    disabled={draft.possibleEnPassant.length === 0}
    value={draft.fen.split(' ')[3]}
    onchange={(event) => (draft.enPassant = event.currentTarget.value)}
  >
    <option value="-">None</option>
    {#each draft.possibleEnPassant as square (square)}<option value={square}>{square}</option>{/each}
  </select>
</label>

<style>
  .rights {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-2);
  }
</style>
