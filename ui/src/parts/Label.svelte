<!-- A label on one line. A path that is too long loses its folders, not its file name. -->
<script lang="ts">
  import { splitPath } from '../lib/format';

  const { text }: { text: string } = $props();
  const [start, name] = $derived(splitPath(text));
</script>

<!-- prettier-ignore -->
<span class="label grow"><span class="clip">{start}</span><span class="clip name">{name}</span></span>

<style>
  .label {
    display: flex;
  }
  .name {
    flex: none;
    max-width: 100%;
  }
</style>
