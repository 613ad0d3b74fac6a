<script lang="ts">
  import type { CardSummary } from '../api/schema';
  import { STATUSES, statusText } from './status';

  let { card }: { card: CardSummary } = $props();
</script>

<span class="badge" data-tone={STATUSES[card.status].tone}>{statusText(card)}</span>
