<!-- The engine and its Elo, within the range that it reports. -->
<script lang="ts">
  import { api, call, messageOf } from '../../api/client';
  import type { EngineOffer, PlayChoices } from '../../api/schema';
  import Field from '../../ui/Field.svelte';
  import Notice from '../../ui/Notice.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import Spinner from '../../ui/Spinner.svelte';
  import Switch from '../../ui/Switch.svelte';
  import Strength from './Strength.svelte';

  const USUAL_ELO = 1600;

  let { choices = $bindable() }: { choices: PlayChoices } = $props();
  let offer = $state.raw<EngineOffer>();

  /** Asked once, since it starts the engine. */
  const offers = call(api.GET('/api/play/engines')).then((offers) => {
    choose(offers.find(({ opponent }) => opponent === choices.opponent) ?? offers[0], choices.elo);
    return offers;
  });

  function choose(chosen: EngineOffer | undefined, elo?: number | null): void {
    if (!chosen || !['engine', 'builtin'].includes(choices.opponent)) return;
    const { opponent, range } = (offer = chosen);
    choices.opponent = opponent;
    choices.elo = range && elo ? Math.max(range.lowest, Math.min(elo, range.highest)) : null;
  }
</script>

{#await offers}
  <Spinner label="Asking the engine…" />
{:then offers}
  <Field name="Engine" help="It varies its openings from a book.">
    <Segmented
      label="Engine"
      options={offers.map((value) => ({ value, label: value.name }))}
      value={offer}
      onchange={(value) => choose(value, choices.elo)}
    />
  </Field>
  {#if offer?.range}
    <Field
      name="Full strength"
      help="Switch it off to choose an Elo from {offer.range.lowest} to {offer.range.highest}."
    >
      <Switch
        label="Full strength"
        checked={!choices.elo}
        onchange={(isFull) => choose(offer, isFull ? null : USUAL_ELO)}
      />
    </Field>
    {#if choices.elo}
      <Field name="Elo">
        <Strength label="Elo" bind:value={choices.elo} min={offer.range.lowest} max={offer.range.highest} />
      </Field>
    {/if}
  {:else}
    <p class="soft small">This engine plays at full strength only.</p>
  {/if}
{:catch error}
  <Notice tone="bad">{messageOf(error)} <a href="/settings">Open Settings</a></Notice>
{/await}
