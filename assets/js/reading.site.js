// Small comforts on every page: folds that open for a link or the printer, copy buttons, scrolling by keyboard.
(() => {
  const { element, ready } = window.almanac;

  function revealTarget() {
    const target = document.querySelector(":target");
    let opened = false;
    for (let fold = target?.closest("details"); fold; fold = fold.parentElement?.closest("details")) {
      opened ||= !fold.open;
      fold.open = true;
    }
    if (opened) target?.scrollIntoView();
  }

  /** @param {HTMLElement} block */
  function addCopyButton(block) {
    const button = element("button", { type: "button", class: "copy", "aria-live": "polite" }, "Copy");
    button.onclick = async () => {
      try {
        await navigator.clipboard.writeText(block.textContent ?? "");
        button.textContent = "Copied";
      } catch {
        // Plain HTTP has no clipboard.
        getSelection()?.selectAllChildren(block);
        button.textContent = "Selected";
      }
      setTimeout(() => button.replaceChildren("Copy"), 2000);
    };
    const frame = element("div", { class: "code" });
    block.replaceWith(frame);
    frame.append(block, button);
  }

  // Only what really scrolls becomes a stop for the Tab key.
  const scrollers = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    }
  });

  // A link to one note lands far below the heading, so the header then names the page.
  function showPlace() {
    const heading = document.querySelector("main h1");
    if (!heading) return;
    const place = element("span", { class: "whereabouts", hidden: "" }, heading.textContent ?? "");
    document.querySelector(".brand")?.after(place);
    const watcher = new IntersectionObserver(() => {
      place.hidden = heading.getBoundingClientRect().bottom > 0;
    });
    watcher.observe(heading);
  }

  // The heads of tables come to rest below the header, whose height depends on the window.
  function measureHeader() {
    const header = document.querySelector(".masthead-row");
    if (!header || !document.querySelector(".prose th")) return;
    new ResizeObserver(() => {
      const height = getComputedStyle(header).position === "sticky" ? header.clientHeight : 0;
      document.documentElement.style.setProperty("--header-bottom", `${height}px`);
    }).observe(header);
  }

  ready(() => {
    measureHeader();
    showPlace();
    for (const block of document.querySelectorAll("main pre")) addCopyButton(/** @type {HTMLElement} */ (block));
    for (const block of document.querySelectorAll("main :is(pre, table)")) scrollers.observe(block);
    const tab = /** @type {HTMLElement | null} */ (document.querySelector(".tabs [aria-current]"));
    tab?.parentElement?.scrollTo({ left: tab.offsetLeft - innerWidth / 3 });
    revealTarget();
  });
  window.addEventListener("load", revealTarget);
  window.addEventListener("hashchange", revealTarget);

  window.addEventListener("beforeprint", () => {
    const folds = document.querySelectorAll("main details:not([open], .bulk, [name])");
    /** @param {boolean} open */
    const toggle = (open) => {
      for (const fold of folds) fold.toggleAttribute("open", open);
    };
    toggle(true);
    window.addEventListener("afterprint", () => toggle(false), { once: true });
  });
})();
