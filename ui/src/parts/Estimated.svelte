<!-- Stands in the header of a session whose client records no sizes. -->
<script lang="ts">
  import { term } from '../lib/terms';

  const { name, meaning } = term('caveat-estimated');
</script>

<span class="notice doubt figure" data-tip={meaning}>≈ {name}</span>

<style>
  span {
    padding-block: 1px;
  }
</style>
