<script lang="ts">
  import type { InsightVerdict } from '../../api/schema';
  import { VERDICTS } from './words';

  let { verdict }: { verdict: InsightVerdict } = $props();
</script>

<span class="badge" data-tone={VERDICTS[verdict].tone}>{VERDICTS[verdict].label}</span>
