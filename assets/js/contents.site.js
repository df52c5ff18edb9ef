// On a phone the contents are a popover, which would stay over the place that its link leads to.
document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element ? target.closest("[popover] a") : null;
  /** @type {HTMLElement | null | undefined} */ (link?.closest("[popover]"))?.hidePopover?.();
});
