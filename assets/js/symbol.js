// Symbols share a page, and the address picks one. The title and the skip link follow that choice.
(() => {
  const heading = /** @type {HTMLElement} */ (document.querySelector("main h1"));
  const pageName = heading?.textContent ?? "";
  const pageTitle = document.title;
  const skip = document.querySelector("a.skip");
  const skipTarget = skip?.getAttribute("href") ?? "";

  function follow() {
    const anchor = [...document.querySelectorAll(".symbol > h2 a")].find(
      (link) => link.getAttribute("href") === location.hash,
    );
    const name = anchor?.textContent ?? pageName;
    document.title = pageTitle.replace(pageName, () => name);
    document.querySelector(".whereabouts")?.replaceChildren(name);
    skip?.setAttribute("href", anchor ? location.hash : skipTarget);
  }

  // The header gets its name for the page only once the page is read.
  document.addEventListener("DOMContentLoaded", follow);
  window.addEventListener("hashchange", follow);
})();
