<!-- Says what is being trained, and reads an author's comments aloud if the user wants that. -->
<script lang="ts">
  import Volume from '@lucide/svelte/icons/volume-2';
  import VolumeOff from '@lucide/svelte/icons/volume-x';
  import { untrack } from 'svelte';
  import type { Scene } from '../../api/schema';
  import { speech } from '../../tree/speech.svelte';
  import { useKeys } from '../../ui/keys.svelte';
  import { Switches } from '../../ui/switches.svelte';

  let { scene }: { scene: Scene } = $props();
  const switches = new Switches<'aloud'>('drill', []);
  const hasVoice = $derived(speech.voices.length > 0);
  const isOn = $derived(hasVoice && switches.has('aloud'));
  const narration = $derived(scene.narration);
  const toggle = (): void => switches.toggle('aloud');

  $effect(() => {
    const text = isOn ? narration : '';
    untrack(() => speech.say(text));
    return () => speech.stop();
  });

  useKeys(() => [{ keys: ['l'], label: 'Listen: read comments aloud', run: toggle, off: !hasVoice }]);
</script>

<div class="narrator">
  <p class="soft small">{scene.label}</p>
  <button
    class="button quiet icon"
    role="switch"
    aria-checked={isOn}
    aria-label="Read comments aloud"
    title={hasVoice ? 'Read comments aloud (L)' : 'This browser has no voice'}
    aria-disabled={!hasVoice}
    onclick={toggle}
  >
    {#if isOn}<Volume />{:else}<VolumeOff />{/if}
  </button>
</div>

<style>
  .narrator {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    min-height: 2.625rem;
    margin-block: calc(-1 * var(--space-2));
  }
</style>
