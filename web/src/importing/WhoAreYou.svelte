<!-- Asked when the games do not say whose they are, or when the guess was wrong. -->
<script lang="ts">
  import { settings } from '../api/settings.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { reporting } from '../ui/toasts.svelte';
  import { importer } from './importer.svelte';

  let { suggested, replaces, onclose }: { suggested: string[]; replaces: boolean; onclose: () => void } =
    $props();
  let typed = $state('');

  async function choose(name: string): Promise<void> {
    const known = replaces ? [] : settings.me;
    await reporting(async () => {
      await settings.change({ me: [...known, name] });
      onclose();
      await importer.train({ drill: known.length === 0 });
    });
  }

  async function decline(): Promise<void> {
    onclose();
    if (settings.me.length > 0 && !replaces) await reporting(() => importer.train());
  }
</script>

<Dialog
  title={settings.me.length > 0 && !replaces ? 'Are these your games too?' : 'Which player are you?'}
  {onclose}
>
  <p class="soft">Only your own moves are checked for mistakes.</p>
  {#if suggested.length > 0}
    <div class="row">
      {#each suggested as name (name)}
        <button class={['button', { primary: suggested.length === 1 }]} onclick={() => choose(name)}>
          I am {name}
        </button>
      {/each}
      <button class="button quiet" onclick={decline}>None of them is me</button>
    </div>
  {/if}
  <form
    class="row"
    onsubmit={(event) => {
      event.preventDefault();
      void choose(typed);
    }}
  >
    <input
      aria-label="Your name in the games"
      placeholder="Your name in the games"
      required
      bind:value={typed}
    />
    <button class={['button', { primary: suggested.length === 0 }]}>That’s me</button>
  </form>
</Dialog>

<style>
  input {
    flex: 1;
  }
</style>
