<!-- The five moves that players of a rating are likeliest to choose. -->
<script lang="ts">
  import type { Feed } from '../api/feed.svelte';
  import type { PeopleReport } from '../api/schema';
  import { percent } from '../ui/format';
  import Notice from '../ui/Notice.svelte';

  interface Props {
    feed: Feed<'people'>;
    /** Undefined for the user's own level. */
    rating: number | undefined;
    onplay: (uci: string) => void;
  }

  let { feed, rating = $bindable(), onplay }: Props = $props();
  // The last report stays while the next is awaited, so that its bars can glide to their new lengths.
  let last: PeopleReport | undefined;
  const report = $derived((last = feed.value ?? last));
  const shownRating = $derived(rating ?? report?.rating);
  const article = $derived(/^(8|11..|18..)/.test(String(shownRating)) ? 'an' : 'a');
</script>

<section class="small" aria-label="People">
  <div class="heading">
    <h2 class="figures">
      {shownRating ? `What would ${article} ${shownRating} play?` : 'Finding your level…'}
    </h2>
    <input
      type="range"
      aria-label="Rating"
      min="600"
      max="2800"
      step="50"
      value={shownRating ?? 1500}
      oninput={(event) => (rating = event.currentTarget.valueAsNumber)}
      onpointerup={(event) => event.currentTarget.blur()}
    />
    <button class="link" disabled={rating === undefined} onclick={() => (rating = undefined)}>
      My level
    </button>
  </div>
  {#if feed.error}
    <Notice tone="bad">{feed.error}</Notice>
  {:else}
    <ol aria-busy={!feed.value}>
      {#each report?.moves ?? [] as { uci, san, chance, evaluation, tone }, index (index)}
        <li>
          <button disabled={!feed.value} onclick={() => onplay(uci)}>
            <strong>{san}</strong>
            <span class="track"><span class="bar" style:width="{chance * 100}%"></span></span>
            <span class="figures">{chance < 0.005 ? '<1%' : percent(chance)}</span>
            <span
              class="score figures"
              data-tone={tone}
              title={tone === 'bad' ? 'Clearly worse than another of these moves' : 'The engine’s evaluation'}
            >
              {tone === 'bad' ? '? ' : ''}{evaluation?.text ?? '…'}
            </span>
          </button>
        </li>
      {:else}
        {#if report}<li class="soft">The game is over.</li>{/if}
      {/each}
    </ol>
  {/if}
</section>

<style>
  .heading {
    display: flex;
    gap: var(--space-2);
    align-items: center;
  }

  h2 {
    flex: none;
    width: 11.5rem;
    font-size: inherit;
    white-space: nowrap;
  }

  input {
    flex: 1;
    width: 0;
  }

  .link {
    font-size: var(--text-xs);
  }

  .link:disabled {
    color: var(--text-soft);
    text-decoration: none;
    cursor: default;
  }

  ol {
    height: calc(5 * 1.5rem);
    margin-top: var(--space-1);
  }

  ol[aria-busy='true'] {
    opacity: 0.4;
    transition: opacity 0s 150ms;
  }

  li button {
    display: grid;
    grid-template-columns: 4rem 1fr 2.5rem 3.75rem;
    gap: var(--space-2);
    align-items: center;
    width: 100%;
    height: 1.5rem;
    padding: 0;
    border: 0;
    border-radius: var(--radius-s);
    outline-offset: -2px;
    background: none;
    text-align: right;
    cursor: pointer;
  }

  li button:hover {
    background: var(--accent-tint);
  }

  strong {
    text-align: left;
  }

  .track {
    overflow: hidden;
    border-radius: 1rem;
    background: var(--sunken);
  }

  .bar {
    display: block;
    height: 0.5rem;
    background: var(--accent);
    transition: width calc(2 * var(--quick));
  }

  .score {
    border-radius: var(--radius-s);
    background: var(--tint);
    color: var(--tone);
    font-weight: 600;
    text-align: center;
  }
</style>
