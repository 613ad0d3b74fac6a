<!-- The key and the token go to the server and never come back: the page knows only whether there are any. -->
<script lang="ts">
  import { api, call, messageOf } from '../../api/client';
  import { Live } from '../../api/live.svelte';
  import Field from '../../ui/Field.svelte';
  import { count } from '../../ui/format';
  import Notice from '../../ui/Notice.svelte';
  import ConfirmDialog from '../../ui/ConfirmDialog.svelte';

  const status = new Live(() => call(api.GET('/api/brainmaster')));
  const saved = $derived(status.value?.address ?? '');
  let address = $derived(saved);
  let typed = $state({ student: '', api_key: '', admin_token: '' });
  let error = $state<string>();
  let isRemoving = $state(false);
  const kept = $derived(address === saved ? status.value : undefined);

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    error = await call(api.PUT('/api/brainmaster', { body: { address, ...typed } })).then(
      () => undefined,
      messageOf,
    );
    if (error) return;
    await status.reload();
    [address, typed] = [saved, { student: '', api_key: '', admin_token: '' }];
  }
</script>

<section class="panel stack" aria-label="BrainMaster">
  <div class="row">
    <h2>BrainMaster</h2>
    {#if saved}<span class="badge" data-tone="good">Saved</span>{/if}
  </div>
  <form class="stack" {onsubmit}>
    <Field
      name="Address"
      help="Optional: a service that picks the questions of a course, and is sent your answers."
    >
      <input
        aria-label="Address"
        placeholder="https://…/api/"
        required
        spellcheck="false"
        bind:value={address}
      />
    </Field>
    {#if address}
      <Field name="Student id" help="Leave it and the key empty, and the service gives you new ones.">
        <input
          aria-label="Student id"
          autocomplete="off"
          placeholder={kept?.student}
          bind:value={typed.student}
        />
      </Field>
      <Field name="Key">
        <input
          type="password"
          aria-label="Key"
          autocomplete="off"
          placeholder={kept?.has_api_key ? 'Saved' : ''}
          bind:value={typed.api_key}
        />
      </Field>
      <Field name="Admin token" help="Only for registering courses of your own.">
        <input
          type="password"
          aria-label="Admin token"
          autocomplete="off"
          placeholder={kept?.has_admin_token ? 'Saved' : ''}
          bind:value={typed.admin_token}
        />
      </Field>
      {#if saved && !kept}
        <Notice tone="caution">With another address, the saved id, key and token are forgotten.</Notice>
      {/if}
      <div class="row">
        <button class="button">Save the service</button>
        {#if saved}<button class="button quiet" type="button" onclick={() => (isRemoving = true)}>
            Remove the service
          </button>{/if}
        <span class="soft small">They are sent to this address alone, and are in no export.</span>
      </div>
    {/if}
  </form>
  {#if error}<Notice tone="bad">Not saved. {error}</Notice>{/if}
</section>

{#if isRemoving}
  {const waiting = $derived(status.value?.waiting_answers)}
  <ConfirmDialog
    title="Remove BrainMaster?"
    action="Remove"
    onconfirm={() => call(api.DELETE('/api/brainmaster')).then(() => status.reload())}
    onclose={() => (isRemoving = false)}
  >
    Your student id, key and token are forgotten. Your courses stay.
    {#if waiting}It has yet to hear {count(waiting, 'answer')}.{/if}
  </ConfirmDialog>
{/if}

<style>
  input {
    flex: 1;
    width: 16rem;
  }
</style>
