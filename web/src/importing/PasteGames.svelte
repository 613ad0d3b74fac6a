<script lang="ts">
  import Dialog from '../ui/Dialog.svelte';
  import { importer } from './importer.svelte';

  let { text, onclose }: { text: string; onclose: () => void } = $props();

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    void importer.bringText(text);
    onclose();
  }
</script>

<Dialog title="Paste games" {onclose}>
  <form class="stack" {onsubmit}>
    <textarea
      aria-label="Moves, PGN or a game’s address"
      placeholder="Moves, PGN, or the address of a game on Lichess or Chess.com"
      rows="9"
      required
      spellcheck="false"
      bind:value={text}
      onkeydown={(event) =>
        event.key === 'Enter' &&
        (event.ctrlKey || event.metaKey) &&
        event.currentTarget.form?.requestSubmit()}></textarea>
    <div class="row">
      <button class="button primary">Import <kbd>Ctrl+Enter</kbd></button>
      <button class="button quiet" type="button" onclick={onclose}>Cancel</button>
    </div>
  </form>
</Dialog>

<style>
  textarea {
    padding: var(--space-3);
    font-size: var(--text-s);
    resize: vertical;
  }
</style>
