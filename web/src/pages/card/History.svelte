<script lang="ts">
  import type { Outcome, PastAttempt } from '../../api/schema';
  import { reviewAddress } from '../../shell/addresses';
  import { moment } from '../../ui/format';

  const OUTCOMES: Record<Outcome, [label: string, tone: string]> = {
    right: ['Right', 'good'],
    wrong: ['Wrong', 'bad'],
    hinted: ['Took a hint', 'caution'],
    revealed: ['Was shown', 'caution'],
    recalled: ['Right in a game', 'good'],
    forgotten: ['Wrong in a game', 'bad'],
  };

  let { history }: { history: PastAttempt[] } = $props();
</script>

<ul class="stack tight small" aria-label="History">
  {#each history as { at, outcome, answer, game }, index (index)}
    {const [label, tone] = $derived(OUTCOMES[outcome])}
    <li class="row apart">
      <!-- A right move is left out: it would give the answer away. -->
      <span>
        <span class="badge" data-tone={tone}>{label}</span>
        {tone === 'bad' ? answer : ''}
        {#if game}<a href={reviewAddress(game)}>Review</a>{/if}
      </span>
      <span class="soft figures">{moment(at)}</span>
    </li>
  {:else}
    <li class="soft">Not asked yet.</li>
  {/each}
</ul>
