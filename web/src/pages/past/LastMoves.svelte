<!-- The moves that can have been the last, to take back, and those that a proof rules out. -->
<script lang="ts">
  import type { Unmove } from '../../api/schema';
  import { count, likelihood } from '../../ui/format';
  import { useKeys } from '../../ui/commands.svelte';
  import { detailOf } from './words';

  interface Props {
    possible: Unmove[];
    ruledOut: Unmove[];
    chosen: Unmove | undefined;
    onchoose: (unmove: Unmove | undefined) => void;
    ontake: (unmove: Unmove) => void;
  }

  const SHOWN_AT_FIRST = 8;
  let { possible, ruledOut, chosen, onchoose, ontake }: Props = $props();
  let wantsAll = $state(false);
  const place = $derived(chosen ? possible.indexOf(chosen) : -1);
  const shown = $derived(wantsAll ? possible : possible.slice(0, Math.max(SHOWN_AT_FIRST, place + 1)));
  const next = $derived(chosen ?? possible[0]);
  let list = $state<HTMLElement>();

  function shift(by: number): void {
    onchoose(possible[Math.min(possible.length - 1, Math.max(0, place + by))]);
    requestAnimationFrame(() =>
      list?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' }),
    );
  }

  useKeys(() => [
    {
      key: 'left',
      label: 'Take back the chosen move, or the likeliest',
      run: () => next && ontake(next),
    },
    { key: 'down', label: 'The move below', run: () => shift(1) },
    { key: 'up', label: 'The move above', run: () => shift(-1) },
  ]);
</script>

<ol class="small" aria-label="Last moves" bind:this={list} onpointerleave={() => onchoose(undefined)}>
  {#each shown as unmove (unmove)}
    <li>
      <button
        aria-current={unmove === chosen}
        onclick={() => ontake(unmove)}
        onpointermove={() => onchoose(unmove)}
        onfocus={() => onchoose(unmove)}
      >
        <strong>{unmove.san}</strong>
        <span class="soft">{detailOf(unmove)}</span>
        <progress aria-hidden="true" value={unmove.chance}></progress>
        <span class="chance figures">{likelihood(unmove.chance)}</span>
      </button>
    </li>
  {/each}
</ol>
{#if possible.length > SHOWN_AT_FIRST}
  <p class="row">
    <button class="link small" onclick={() => (wantsAll = !wantsAll)}>
      {wantsAll ? 'Show fewer' : `Show all ${possible.length}`}
    </button>
  </p>
{/if}
{#if ruledOut.length > 0}
  <details class="small">
    <summary>{count(ruledOut.length, 'move')} ruled out</summary>
    <ul class="stack tight">
      {#each ruledOut as unmove (unmove)}
        <li>
          <strong>{unmove.san}</strong>
          {detailOf(unmove)}. <span class="soft">Before it: {unmove.ruled_out}</span>
        </li>
      {/each}
    </ul>
  </details>
{/if}

<style>
  ol button {
    display: grid;
    grid-template-columns: 3.5rem 1fr 1.75rem 2.75rem;
    gap: var(--space-1);
    align-items: center;
    width: 100%;
    min-height: 2rem;
    padding: 0 var(--space-2);
    border: 0;
    border-radius: var(--radius-s);
    outline-offset: -2px;
    background: none;
    text-align: left;
    cursor: pointer;
  }

  ol button[aria-current='true'] {
    background: var(--accent-tint);
  }

  .chance {
    text-align: right;
  }
</style>
