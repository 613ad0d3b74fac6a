<!-- Commands as buttons, each with its key. -->
<script lang="ts">
  import Square from '@lucide/svelte/icons/square';
  import SquareCheck from '@lucide/svelte/icons/square-check';
  import Dialog from './Dialog.svelte';
  import { type Command, keyName } from './keys.svelte';

  let { title, groups, onclose }: { title: string; groups: Record<string, Command[]>; onclose: () => void } =
    $props();

  function choose({ run }: Command): void {
    onclose();
    run();
  }
</script>

<Dialog {title} {onclose}>
  {#each Object.entries(groups) as [name, commands] (name)}
    <section aria-label={name}>
      <h3 class="soft">{name}</h3>
      {#each commands as command (command.keys[0])}
        <button
          class="button quiet"
          role={command.isOn === undefined ? undefined : 'switch'}
          aria-checked={command.isOn}
          disabled={command.off}
          onclick={() => choose(command)}
        >
          {#if command.isOn}<SquareCheck />{:else if command.isOn === false}<Square />{/if}
          <span>{command.label}</span>
          <kbd aria-hidden="true">{keyName(command.keys[0] ?? '')}</kbd>
        </button>
      {/each}
    </section>
  {/each}
</Dialog>

<style>
  section {
    display: grid;
    grid-template-columns: 1fr 1fr;
    margin-inline: calc(-1 * var(--space-3));
  }

  h3 {
    grid-column: 1 / -1;
    padding: 0 var(--space-3) var(--space-1);
    font-size: var(--text-xs);
  }

  .button {
    color: var(--text);
    font-weight: 450;
    line-height: 1.2;
    text-align: left;
    white-space: normal;
  }

  span {
    flex: 1;
  }
</style>
