/** What the site's scripts share. */
interface Almanac {
  /** The absolute address of the site's root, with a final slash. */
  root: string;
  /** The URL of each bundle, from the root. The build writes it. */
  bundles: Record<string, string>;
  /** The facets of internal/model/facet.go. Those with groups can narrow an upgrade report. */
  facets: { name: string; title: string; hasGroups: boolean }[];
  /** The badges of that file, by kind, action or status. */
  badges: Record<string, { label: string; tone: string }>;
  /** Runs the script at a URL from the root, once. A load that failed can be tried again. */
  load(url: string): Promise<void>;
  /** Loads a bundle by name. */
  use(bundle: string): Promise<void>;
  /** Runs a task once the page is parsed. */
  ready(task: () => void): void;
  /** Makes an element. Strings among the children become text, never markup. */
  element<K extends keyof HTMLElementTagNameMap>(
    tag: K,
    attributes?: Record<string, string>,
    ...children: (Node | string)[]
  ): HTMLElementTagNameMap[K];
}

interface Window {
  almanac: Almanac;
}
