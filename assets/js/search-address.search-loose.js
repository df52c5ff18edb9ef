// Replaces each address in a query with the part that says what it is about.
(() => {
  const { finder } = window.almanac;

  const PULL_REQUEST =
    /(?<!\S)(?:\S{0,200}\/)?([\w.-]+)(?:\/-)?(?:\/(?:pulls?|merge_requests|issues)\/|(?<=\/[\w.-]+)[#!])(\d+)\S*/g;
  const ADVISORY = /\b(?:CVE-\d{4}-\d+|GHSA(?:-\w{4}){3}|GO-\d{4}-\d+)\b/i;
  const ADDRESS = /\bhttps?:\/\/[^\s"'<>]+/g;
  const IMAGE = /(?<![\w./-])(?:[\w.-]+\/)+([\w-]+):(v?\d+\.[\d.]*\d)[\w.@:-]*/g;

  /** Gives an advisory's name, or the last step of the path; one with a number if there is one. @param {string} address */
  function gistOf(address) {
    const steps = address.split(/[#?]/)[0].split("/").slice(3).filter(Boolean);
    const step = (steps.findLast((text) => /^\d/.test(text)) ?? steps.at(-1) ?? "").replace(/\.[a-z]+$/, "");
    return address.match(ADVISORY)?.[0] ?? (/^\d+$/.test(step) ? `#${step}` : step);
  }

  finder.readAddresses = (source) => {
    let repository = "";
    const text = source
      .replace(PULL_REQUEST, (_, name, number) => {
        repository = name.toLowerCase();
        return `#${number}`;
      })
      .replace(ADDRESS, gistOf)
      .replace(IMAGE, "$1 $2");
    return { text, repository, isProposal: !repository && /^https?:/.test(source) };
  };
})();
