<script lang="ts">
  import type { AnalysisSettings } from '../../api/schema';
  import { speech } from '../../tree/speech.svelte';
  import Field from '../../ui/Field.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import Switch from '../../ui/Switch.svelte';
  import Section from './Section.svelte';

  const LINES = [1, 2, 3, 4, 5].map((value) => ({ value, label: String(value) }));
  let { analysis }: { analysis: AnalysisSettings } = $props();
  let rate = $derived(analysis.words_per_minute);
  const hasVoice = $derived(speech.voices.length > 0);
</script>

<Section title="Analysis board">
  {#snippet children(save)}
    {const change = (values: Partial<AnalysisSettings>): unknown =>
      save({ analysis: { ...analysis, ...values } })}
    <Field name="Engine lines">
      <Segmented
        label="Engine lines"
        options={LINES}
        value={analysis.engine_lines}
        onchange={(engine_lines) => change({ engine_lines })}
      />
    </Field>
    <Field name="Always promote to a queen" help="Drills ask all the same, since a knight may be the answer.">
      <Switch
        label="Always promote to a queen"
        checked={analysis.auto_queen}
        onchange={(auto_queen) => change({ auto_queen })}
      />
    </Field>
    <Field
      name="Voice"
      help={hasVoice ? 'It reads comments aloud.' : 'This browser has no voice to read comments aloud.'}
    >
      <select
        aria-label="Voice"
        disabled={!hasVoice}
        value={analysis.voice}
        onchange={(event) => change({ voice: event.currentTarget.value })}
      >
        <option value="">The browser’s choice</option>
        {#each speech.voices as voice (voice)}<option value={voice.name}>{voice.name}</option>{/each}
      </select>
      <button class="button" disabled={!hasVoice} onclick={() => speech.say('Then Qxe4+ wins.')}>
        Listen
      </button>
    </Field>
    <Field name="Reading speed" help="About {rate} words a minute.">
      <input
        type="range"
        aria-label="Words a minute"
        min="90"
        max="280"
        step="10"
        bind:value={rate}
        onchange={() => change({ words_per_minute: rate })}
      />
    </Field>
  {/snippet}
</Section>
