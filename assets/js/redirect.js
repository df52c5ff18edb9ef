// A redirect page's refresh would lose the query and the anchor that the reader came with.
(() => {
  const to = new URL(document.links[0].href);
  to.search ||= location.search;
  to.hash = location.hash || to.hash;
  location.replace(to);
})();
