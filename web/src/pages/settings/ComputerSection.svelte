<script lang="ts">
  import Power from '@lucide/svelte/icons/power';
  import { api, call } from '../../api/client';
  import { quitting } from '../../shell/quit.svelte';
  import Field from '../../ui/Field.svelte';
  import Switch from '../../ui/Switch.svelte';
  import { reporting } from '../../ui/toasts.svelte';
  import Section from './Section.svelte';

  let isOn = $state<boolean>();
  void reporting(async () => (isOn = await call(api.GET('/api/autostart'))));

  async function change(body: boolean): Promise<void> {
    isOn = body;
    isOn = (await reporting(() => call(api.PUT('/api/autostart', { body })))) ?? !body;
  }
</script>

<Section title="This computer">
  <Field
    name="Start with the computer"
    help="Your phone and the debriefs of new games need Hindsight running. It starts quietly, with no window."
  >
    {#if isOn !== undefined}<Switch label="Start with the computer" checked={isOn} onchange={change} />{/if}
  </Field>
  <Field name="Stop it" help="Closing the page leaves Hindsight running.">
    <button class="button" onclick={() => (quitting.isAsked = true)}><Power /> Quit Hindsight</button>
  </Field>
</Section>
