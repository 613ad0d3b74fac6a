<script lang="ts">
  import { api, call } from '../../api/client';
  import type { EngineChoice, EngineDescription } from '../../api/schema';
  import Field from '../../ui/Field.svelte';
  import Notice from '../../ui/Notice.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import Spinner from '../../ui/Spinner.svelte';
  import EngineOptions from './EngineOptions.svelte';
  import GetStockfish from './GetStockfish.svelte';
  import PathField from './PathField.svelte';
  import Section from './Section.svelte';

  const KINDS: { value: EngineChoice['kind']; label: string }[] = [
    { value: 'automatic', label: 'Automatic' },
    { value: 'builtin', label: 'Built-in' },
    { value: 'uci', label: 'Another' },
  ];

  let { engine, book }: { engine: EngineChoice; book: string } = $props();

  // By value, so that saving another setting does not start the engine again.
  const saved = $derived(engine.kind);
  const command = $derived(engine.kind === 'uci' ? engine.command : '');
  const description: Promise<EngineDescription> = $derived(
    call(
      api.POST('/api/engine/try', {
        body: saved === 'uci' ? { kind: saved, command, options: {} } : { kind: saved },
      }),
    ),
  );
  /** Runs ahead of what is saved while a command is being typed. */
  let kind = $derived(saved);
</script>

<Section title="Engine and book">
  {#snippet children(save)}
    <Field name="Engine" help="Automatic uses Stockfish where it is installed, and else the built-in engine.">
      <Segmented
        label="Engine"
        options={KINDS}
        value={kind}
        onchange={(chosen) => {
          kind = chosen;
          if (chosen !== 'uci') void save({ engine: { kind: chosen } });
        }}
      />
    </Field>
    {#if kind === 'uci'}
      <PathField
        name="Engine command"
        help="The path of any UCI engine, or a command such as “ssh host stockfish”."
        value={command}
        onsave={(command) => save({ engine: { kind: 'uci', command, options: {} } })}
      />
    {/if}
    {#await description}
      <Spinner label="Starting the engine…" />
    {:then { name, command, options }}
      <Notice tone="good">In use: {name}{command ? ` (${command})` : ''}</Notice>
      {#if command && options.length > 0}
        <EngineOptions
          {options}
          values={engine.kind === 'uci' ? engine.options : {}}
          onchange={(options) => save({ engine: { kind: 'uci', command, options } })}
        />
      {/if}
    {:catch error}
      <Notice tone="bad">{error.message}</Notice>
    {/await}
    <GetStockfish {command} onchoose={(command) => save({ engine: { kind: 'uci', command, options: {} } })} />
    <PathField
      name="Opening book"
      help="The path of a Polyglot book (.bin), or nothing."
      value={book}
      onsave={(book) => save({ book })}
    />
  {/snippet}
</Section>
