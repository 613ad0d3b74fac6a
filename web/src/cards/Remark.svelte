<!-- One of a scene's notes. -->
<script lang="ts">
  import type { Message } from '../api/schema';

  let { message }: { message: Message } = $props();
</script>

<div class="remark small" data-tone={message.tone}>
  <h3>{message.title}</h3>
  <p>{message.text}</p>
</div>

<style>
  .remark {
    padding-left: var(--space-3);
    border-left: 3px solid var(--tone);
  }

  p {
    white-space: pre-line;
  }

  h3 {
    font-size: inherit;
    line-height: inherit;
  }
</style>
