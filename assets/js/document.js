// Reference pages and guides: the contents follow the reader and can be filtered, and a tree of fields opens whole.
(() => {
  const { almanac } = window;
  const FILTER_FROM = 30; // items

  /** @param {HTMLElement} contents */
  function followReader(contents) {
    const links = [...contents.querySelectorAll("a")];
    const targets = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
    const sidebar = contents.closest(".sidebar");
    /** @type {HTMLAnchorElement | undefined} */
    let current;

    function mark() {
      const line = window.innerHeight / 5;
      const passed = targets.findLastIndex(
        (target) => target?.offsetParent && target.getBoundingClientRect().top < line,
      );
      if (links[passed] === current) return;
      current?.removeAttribute("aria-current");
      current = links[passed];
      if (!current?.offsetParent || !sidebar) return;
      current.setAttribute("aria-current", "location");
      const offset = current.getBoundingClientRect().top - sidebar.getBoundingClientRect().top;
      if (offset < 60 || offset > sidebar.clientHeight - 60) sidebar.scrollTop += offset - sidebar.clientHeight / 3;
    }
    document.addEventListener("scroll", mark, { passive: true });
    mark();
  }

  /** @param {HTMLElement} contents */
  function addFilter(contents) {
    const items = [...contents.querySelectorAll("li")];
    if (items.length < FILTER_FROM) return;
    const input = almanac.element("input", {
      type: "search",
      placeholder: "Filter",
      "aria-label": "Filter the contents",
    });
    input.addEventListener("input", () => {
      const wanted = input.value.trim().toLowerCase();
      // An item's text includes that of the items below it, so parents of a match stay.
      for (const item of items) item.hidden = !item.textContent?.toLowerCase().includes(wanted);
    });
    contents.prepend(input);
  }

  /** @type {HTMLElement | null} */
  const contents = document.querySelector(".contents nav");
  if (contents) {
    addFilter(contents);
    followReader(contents);
  }

  const unfold = document.querySelector(".unfold");
  unfold?.addEventListener("click", () => {
    const open = unfold.getAttribute("aria-pressed") !== "true";
    unfold.setAttribute("aria-pressed", String(open));
    for (const fields of document.querySelectorAll(".subfields .subfields")) fields.toggleAttribute("open", open);
  });
})();
