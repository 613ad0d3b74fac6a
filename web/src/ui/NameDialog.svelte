<script lang="ts">
  import FormDialog from './FormDialog.svelte';

  interface Props {
    title: string;
    action: string;
    help?: string;
    name?: string;
    onsubmit: (name: string) => Promise<unknown>;
    onclose: () => void;
  }

  let { title, action, help, name = '', onsubmit, onclose }: Props = $props();
</script>

<FormDialog {title} {action} onsubmit={() => onsubmit(name)} {onclose}>
  {#if help}<p class="soft small">{help}</p>{/if}
  <input
    aria-label="Name"
    bind:value={name}
    required
    maxlength="200"
    onfocus={(event) => event.currentTarget.select()}
  />
</FormDialog>
