// Light or dark: as the system says, until the reader chooses the other.
(() => {
  const key = "almanac-scheme";
  const { dataset } = document.documentElement;

  /** Storage may be switched off. The choice then lasts for one page. @param {() => void} task */
  function tryStorage(task) {
    try {
      task();
    } catch {}
  }

  tryStorage(() => {
    const chosen = localStorage.getItem(key);
    if (chosen) dataset.scheme = chosen;
  });

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("button.scheme"))) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const scheme = (dataset.scheme ?? system) === "dark" ? "light" : "dark";
    dataset.scheme = scheme;
    tryStorage(() => (scheme === system ? localStorage.removeItem(key) : localStorage.setItem(key, scheme)));
  });
})();
