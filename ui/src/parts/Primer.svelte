<!-- The three words that everything else rests on. -->
<script lang="ts">
  import { t } from '../lib/phrase';

  const lines = [
    [t('Token'), t('A piece of a word. A page of text is about 500 of them.')],
    [
      t('Window'),
      t('All that the assistant can see at once. It has room for only so many tokens.'),
    ],
    [
      t('Compaction'),
      t(
        'When the window is full, the chat is replaced by a short summary. What that leaves out is forgotten.',
      ),
    ],
  ];
</script>

<div class="stack primer">
  {#each lines as [word, meaning] (word)}<p><b>{word}.</b> {meaning}</p>{/each}
</div>

<style>
  .primer {
    gap: 6px;
    border-radius: 7px;
    padding: 9px 10px;
    background: var(--raised);
  }
</style>
