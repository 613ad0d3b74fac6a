<!-- What could not be read, where and why. -->
<script lang="ts">
  import type { Skipped } from '../api/schema';
  import { number } from '../ui/format';

  const STEP = 200;
  let { skipped, unlisted = 0 }: { skipped: Skipped[]; unlisted?: number } = $props();
  let shown = $state(STEP);
</script>

<ul class="stack tight small">
  {#each skipped.slice(0, shown) as { file, line, reason }, index (index)}
    <li>
      <div class="soft">{file}{file.startsWith('https://') ? '' : `, line ${number(line)}`}</div>
      {reason}
    </li>
  {/each}
</ul>
{#if skipped.length > shown}
  <button class="button" onclick={() => (shown += STEP)}>Show more</button>
{:else if unlisted > 0}
  <p class="soft small">And {number(unlisted)} more.</p>
{/if}
