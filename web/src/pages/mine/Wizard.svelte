<script lang="ts">
  import Library from '@lucide/svelte/icons/library-big';
  import { api, call } from '../../api/client';
  import { Live } from '../../api/live.svelte';
  import { settings } from '../../api/settings.svelte';
  import ChooseFiles from '../../importing/ChooseFiles.svelte';
  import { importer } from '../../importing/importer.svelte';
  import Page from '../../shell/Page.svelte';
  import Empty from '../../ui/Empty.svelte';
  import Loaded from '../../ui/Loaded.svelte';
  import { router } from '../../ui/router.svelte';
  import RecipeForm from './RecipeForm.svelte';

  const today = new Live(() => call(api.GET('/api/today')));
  const deckId = Number(router.param('deck'));
</script>

<Page title="Find mistakes" back={{ href: '/train', label: 'Train' }} narrow>
  <Loaded live={today}>
    {#snippet children({ games, sample_games, decks, usual_recipe })}
      {const deck = $derived(decks.find(({ id }) => id === deckId))}
      {#if deck?.recipe || (games > 0 && settings.me.length > 0)}
        <RecipeForm {decks} {deck} usual={usual_recipe} />
      {:else if games > sample_games}
        <Empty icon={Library} title="Which player are you?">
          <p class="soft">Only your own moves are checked for mistakes.</p>
          <button
            class="button primary"
            onclick={() => (importer.askingWho = { suggested: [], replaces: false })}
          >
            Enter your name
          </button>
        </Empty>
      {:else}
        <Empty icon={Library} title="First, bring in your games">
          <ChooseFiles label="Import games" primary />
        </Empty>
      {/if}
    {/snippet}
  </Loaded>
</Page>
