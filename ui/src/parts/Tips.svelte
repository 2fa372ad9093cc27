<!-- Shows the `data-tip` of whatever is hovered or focused. There is one for the whole page. -->
<script lang="ts">
  const GAP = 8;
  const DELAY_MILLIS = 350;
  let tip = $state.raw<{ text: string; around: DOMRect; owner: Element }>();
  let timer = 0;

  function consider(event: Event): void {
    hide();
    const target = event.target instanceof Element ? event.target : null;
    if (event.type === 'focusin' && !target?.matches(':focus-visible')) return;
    const owner =
      target?.closest('[data-tip]') ??
      (event.type === 'focusin' && target?.matches('button')
        ? target.querySelector('[data-tip]')
        : null);
    const text = owner?.getAttribute('data-tip');
    if (!owner || !text) return;
    const box = owner.getBoundingClientRect();
    // Beside the pointer on something large, such as a tile.
    const large = event instanceof PointerEvent && box.height > 60;
    const around = large ? new DOMRect(event.clientX, event.clientY, 0, 16) : box;
    timer = window.setTimeout(
      () => owner.isConnected && (tip = { text, around, owner }),
      DELAY_MILLIS,
    );
  }

  function hide(): void {
    clearTimeout(timer);
    tip = undefined;
  }

  // An element that is taken off the page sends no event.
  $effect(() => {
    if (!tip) return;
    const observer = new MutationObserver(() => tip?.owner.isConnected || hide());
    observer.observe(document.body, { subtree: true, childList: true });
    return () => observer.disconnect();
  });

  function place(element: HTMLElement, around: DOMRect): void {
    // Only a popover can stand above an open dialog.
    if ('showPopover' in element) element.showPopover();
    const { offsetWidth: width, offsetHeight: height } = element;
    const left = Math.min(around.left + around.width / 2 - width / 2, innerWidth - width - GAP);
    const below = around.bottom + GAP + height < innerHeight;
    element.style.left = `${Math.max(GAP, left)}px`;
    element.style.top = `${below ? around.bottom + GAP : around.top - GAP - height}px`;
  }
</script>

<svelte:document
  onpointerover={consider}
  onfocusin={consider}
  onpointerdown={hide}
  onkeydown={hide}
  oninput={hide}
  onscrollcapture={hide}
/>

{#if tip}
  {const { text, around } = $derived(tip)}
  <div
    role="tooltip"
    popover="manual"
    class="card small breaks"
    {@attach (element) => place(element, around)}
  >
    {text}
  </div>
{/if}

<style>
  div {
    position: fixed;
    z-index: 10;
    inset: auto;
    margin: 0;
    color: inherit;
    width: max-content;
    max-width: 320px;
    padding: 6px 9px;
    box-shadow: var(--shadow);
    white-space: pre-line;
    pointer-events: none;
  }
</style>
