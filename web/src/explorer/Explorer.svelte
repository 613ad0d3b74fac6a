<!-- What was played in a position and how it went, for any page with a board. -->
<script lang="ts">
  import { api, call } from '../api/client';
  import { Live } from '../api/live.svelte';
  import { gamesAddress } from '../shell/addresses';
  import { count } from '../ui/format';
  import Spinner from '../ui/Spinner.svelte';
  import TryAgain from '../ui/TryAgain.svelte';
  import { type Choices, keepChoices, lastChoices, NARROWING } from './choices';
  import Continuations from './Continuations.svelte';
  import Examples from './Examples.svelte';
  import { Lookup } from './lookup.svelte';
  import Source from './Source.svelte';

  interface Props {
    fen: string;
    /** The side at the bottom of the board, which is at first taken for the user's. */
    side?: 'white' | 'black';
    choices?: Choices;
    showsFilters?: boolean;
    onplay: (uci: string) => void;
    /** Told which move the pointer is over. */
    onpoint?: (uci: string | undefined) => void;
  }

  let {
    fen,
    side,
    choices = $bindable(lastChoices(side)),
    showsFilters = $bindable(false),
    onplay,
    onpoint,
  }: Props = $props();
  const collections = new Live(() => call(api.GET('/api/collections')));
  const accounts = new Live(() => call(api.GET('/api/accounts')));
  const hasToken = $derived(accounts.value?.has_lichess_token);

  // A collection or the token may have gone since they were chosen.
  const lichess = $derived(hasToken === false ? undefined : choices.lichess);
  const collection = $derived(
    collections.value?.every(({ id }) => id !== choices.collection) ? undefined : choices.collection,
  );
  const question = $derived({ ...choices, lichess, collection, fen });
  const lookup = new Lookup(() => question);
  const exploration = $derived(lookup.finding?.exploration);

  function change(changes: Choices): void {
    choices = { ...choices, ...changes };
    keepChoices(choices);
  }

  function play(uci: string | undefined): void {
    if (uci && lookup.isCurrent) onplay(uci);
  }

  export const playMostPlayed = (): void => play(exploration?.moves[0]?.uci);
  export const listAddress = (): string => gamesAddress({ ...question, lichess: undefined } as Choices);
</script>

<section class="stack tight" aria-label="Explorer">
  <Source
    choices={question}
    collections={collections.value ?? []}
    hasToken={hasToken ?? false}
    bind:showsFilters
    onchange={change}
  />
  {#if lookup.finding?.error}
    <TryAgain error={lookup.finding.error} onretry={() => lookup.retry()} />
  {:else if !exploration}
    <Spinner />
  {:else if exploration.games === 0}
    <p class="soft small none">
      {#if collections.value?.length === 0 && !lichess}
        There are no games to look in yet. <a href="/games">Bring in yours</a>, or
        <a href="/games/collections">add a reference file</a>.
      {:else}
        No game reached this position{NARROWING.some((name) => choices[name]) ? ' with these filters' : ''}.
      {/if}
    </p>
  {:else}
    <div class={['stack tight', { stale: !lookup.isCurrent }]} aria-busy={!lookup.isCurrent}>
      <Continuations {exploration} list={lichess ? undefined : listAddress()} onplay={play} {onpoint} />
      <div class="row apart small">
        <h2>{lichess ? 'Some of the games' : 'The latest games'}</h2>
        {#if !lichess}<a href={listAddress()}>List {count(exploration.games, 'game')}</a>{/if}
      </div>
      <Examples examples={lookup.examples} />
    </div>
  {/if}
  {#if hasToken === false && (showsFilters || exploration?.games === 0)}
    <p class="soft small">
      With <a href="/settings">a Lichess token</a>, you can look in Lichess’s games too.
    </p>
  {/if}
</section>

<style>
  h2 {
    font-size: inherit;
  }

  .none {
    padding-block: var(--space-3);
  }

  /* The library answers before this shows. */
  .stale {
    opacity: 0.45;
    transition: opacity var(--quick) 150ms;
  }
</style>
