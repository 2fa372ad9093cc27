<!-- A line of a memory file, and where it stands. -->
<script lang="ts">
  import { t } from '../../lib/words';
  import type { FileLine } from '../../lib/types';

  const { line }: { line: FileLine } = $props();
</script>

<p class="breaks">
  <b>{t('rules-file-line', { file: line.label, n: line.line })}</b>
  {line.text}
</p>
