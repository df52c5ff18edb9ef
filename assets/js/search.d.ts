interface Almanac {
  /** Searches the site. The first call loads the scripts and the index. */
  search(query: string, options?: SearchOptions): Promise<SearchReply>;
  /** Each file of the index calls this with its content. */
  searchFile(content: unknown): void;
  /** The contents of the index's files, by address. */
  searchFiles: Map<string, unknown>;
  /** The parts of the bundle "search". */
  finder: Finder;
  /** The parts of the bundle "search-ui". */
  searchUI: SearchUI;
}

interface SearchOptions {
  limit?: number;
  offset?: number;
}

interface SearchReply {
  total: number;
  results: SearchResult[];
  /** The total is an upper bound: some results were not checked for the query's phrases. */
  estimated: boolean;
  /** No result has every word. */
  partial: boolean;
  /** For each word that was taken as a typo, what was searched instead. */
  corrections: [string, string[]][];
  /** Filters that name nothing in the site. */
  unknown: string[];
  /** The terms that matched, for highlighting. */
  terms: string[];
}

interface SearchResult {
  /** From the site's root. */
  url: string;
  title: string;
  text: string;
  project: string;
  versions: string[];
  prs: number[];
  kind: string;
  action: string;
  /** The title of the guide or reference page that holds it. */
  document: string;
}

interface Finder {
  words(text: string): RegExpExecArray[];
  isIdeographic(word: string): boolean;
  term(word: string): string;
  terms(text: string): string[];
  parts(word: string): string[];
  sortableVersion(text: string): string;
  tokens(query: string): SearchToken[];
  parse(query: string): SearchQuery;
  open(url: string): Promise<SearchIndex>;
  matcher(index: SearchIndex, lenient: boolean): SearchMatcher;
  run(query: string, options?: SearchOptions): Promise<SearchReply>;
}

/** A word, a quoted phrase or a filter, as typed. */
interface SearchToken {
  source: string;
  negated: boolean;
  quoted: boolean;
  /** "" unless it is a filter. */
  facet: string;
  text: string;
}

interface SearchWord {
  text: string;
  quoted?: boolean;
  codePoint?: number;
}

interface SearchQuery {
  words: SearchWord[];
  /** The key that a page of this name has. */
  name: string;
  /** What a result must hold, or must not hold if negated, word for word. */
  phrases: SearchToken[];
  excluded: string[];
  /** One token for each value. */
  filters: SearchToken[];
}

/** A key of the dictionary. */
interface SearchKey {
  text: string;
  postings: string;
  /** Its inflections, itself among them. */
  family: SearchKey[];
}

/** A number for each result that matches. */
type SearchScores = Map<number, number>;

interface SearchIndex {
  size: number;
  /** The keys from one text to another, both included, out of the first few shards that hold them. */
  between(from: string, to: string, maxShards?: number): Promise<SearchKey[]>;
  startingWith(prefix: string, maxShards?: number): Promise<SearchKey[]>;
  eachPosting(key: SearchKey, visit: (result: number, level: number) => void): void;
  /** The table rows whose range holds a code point. */
  rowsOf(codePoint: number): Promise<number[]>;
  weight(result: number): number;
  result(result: number): Promise<SearchResult>;
}

interface SearchMatcher {
  word(word: SearchWord, position: number, words: SearchWord[]): Promise<SearchScores>;
  excluded(word: string): Promise<SearchScores>;
  filter(filter: SearchToken): Promise<SearchScores>;
  terms: Set<string>;
  /** The corrections that led to one of the results. */
  corrections(results: number[]): SearchReply["corrections"];
}

interface SearchUI {
  /** Draws a result as a link. */
  link(result: SearchResult, reply: SearchReply): HTMLAnchorElement;
  /** Returns a function that searches, tells the status element how it went, and draws. Only its latest call does. */
  searcher(
    status: HTMLElement,
    draw: (reply?: SearchReply) => void,
  ): (query: string, options: SearchOptions) => Promise<void>;
  openDialog(text: string): void;
}
