<!-- A path or a command, which is tried when it is saved, and so is not saved at every key. -->
<script lang="ts">
  import Field from '../../ui/Field.svelte';

  let {
    name,
    help,
    value,
    onsave,
  }: { name: string; help: string; value: string; onsave: (value: string) => Promise<void> } = $props();
  let typed = $derived(value);
  let isSaving = $state(false);
  // After a refusal the old value can be saved again, which takes the error away.
  let wasRefused = $state(false);

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    isSaving = true;
    const tried = typed;
    await onsave(tried);
    wasRefused = tried !== value;
    isSaving = false;
  }
</script>

<form {onsubmit}>
  <Field {name} {help}>
    <input aria-label={name} spellcheck="false" autocomplete="off" bind:value={typed} />
    <button
      class="button"
      aria-label="Save the {name.toLowerCase()}"
      disabled={isSaving || (typed === value && !wasRefused)}
    >
      {isSaving ? 'Trying…' : 'Save'}
    </button>
  </Field>
</form>

<style>
  input {
    flex: 1;
    width: 16rem;
  }
</style>
