<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from '../lib/words';

  interface Props {
    title: string;
    width?: number;
    onclose: () => void;
    /** What Enter does, outside buttons and fields of several lines. */
    onenter?: () => void;
    children: Snippet;
    actions?: Snippet;
  }
  const { title, width = 520, onclose, onenter, children, actions }: Props = $props();

  function press(event: KeyboardEvent): void {
    const isOwn =
      event.target instanceof Element && event.target.matches('input, .frame, [aria-pressed=true]');
    if (event.key !== 'Enter' || event.isComposing || !isOwn || !onenter) return;
    event.preventDefault();
    onenter();
  }

  /** The focus starts in a field for a search or a path, or else on the frame, where it sets off no tip. */
  function open(dialog: HTMLDialogElement): void {
    dialog.showModal();
    (
      dialog.querySelector<HTMLElement>('input[type=search], input.path') ??
      dialog.querySelector<HTMLElement>('.frame')
    )?.focus();
  }
</script>

<dialog
  aria-label={title}
  style:width="{width}px"
  {onclose}
  onkeydown={press}
  onmousedown={(event) => event.target === event.currentTarget && onclose()}
  {@attach open}
>
  <div class="frame stack" tabindex="-1">
    <h1 class="breaks">{title}</h1>
    <div class="stack scroll">{@render children()}</div>
    <div class="row wrap">
      {@render actions?.()}
      <span class="grow"></span>
      <button class="button" onclick={onclose}>{t('common-close')}</button>
    </div>
  </div>
</dialog>

<style>
  dialog {
    /* The top layer needs none, but contrast checkers go by it. */
    z-index: 100;
    max-width: 92vw;
    border: 1px solid var(--line);
    border-radius: 12px;
    padding: 0;
    background: var(--panel);
    color: inherit;
    box-shadow: var(--shadow);
  }
  dialog::backdrop {
    background: rgb(8 10 14 / 50%);
  }
  /* The scroll bar stands in the margin, clear of the text. */
  .scroll {
    margin-right: -14px;
    padding-right: 14px;
  }
  .frame {
    outline: none;
    gap: 14px;
    max-height: 86vh;
    padding: 18px 20px;
  }
</style>
