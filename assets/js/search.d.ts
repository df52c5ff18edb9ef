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
  /** The words that were taken from a paste, a question or a query with no full match. */
  searched: string[];
  /** Nothing has the quoted text, so its words were searched. */
  unquoted: boolean;
  /** The exclusions, as typed. */
  excluded: string[];
  /** If there are no results: the filters and exclusions without which there are some. */
  emptiedBy: string[];
}

interface SearchResult {
  /** From the site's root. */
  url: string;
  title: string;
  text: string;
  project: string;
  versions: string[];
  /** The one of them that the URL opens. */
  version: string;
  prs: number[];
  kind: string;
  action: string;
  /** The title of the guide or reference page that holds it. */
  document: string;
}

/** One place that a result can open: its URL ("" for the result's own), the place of its version in the result's, and its pull requests. */
type SearchListing = [url: string, version: number, ...prs: number[]];

/** A result as the index holds it. */
type SearchRow = Omit<SearchResult, "version"> & { listings: SearchListing[] };

interface Finder {
  MAX_TYPED: number;
  words(text: string): RegExpExecArray[];
  /** The words to look up. Ideographs come in pairs. */
  searchWords(text: string): string[];
  isIdeographic(word: string): boolean;
  term(word: string): string;
  terms(text: string): string[];
  parts(word: string): string[];
  sortableVersion(text: string): string;
  /** The key that a page of this name has. */
  nameOf(text: string): string;
  /** Reads a query if it has only a few words, and no operator. */
  readPlain(query: string): SearchQuery | undefined;
  open(url: string): Promise<SearchIndex>;
  matcher(index: SearchIndex, lenient: boolean): SearchMatcher;
  run(query: string, options?: SearchOptions): Promise<SearchReply>;
  /** Ranks the results that have every word. */
  findAll(index: SearchIndex, query: SearchQuery, lenient: boolean, enough: number): Promise<SearchFound>;
  /** Gives pairs of a result and its score, the best first. */
  rank(
    index: SearchIndex,
    words: SearchWord[],
    matches: SearchScores[],
    results: number[],
    favour?: (result: number) => number,
  ): number[][];
  /** Moves each result that the query names up to its place. */
  lift(ranked: number[], named: [result: number, place: number][], passes: (result: number) => boolean): void;
  /** The version of the guides that the reader is in. */
  versionRead(): string | null;

  // From the bundle "search-loose".
  tokens(query: string): SearchToken[];
  parse(query: string): SearchQuery;
  narrow(index: SearchIndex, matcher: SearchMatcher, query: SearchQuery): Promise<SearchLimits>;
  /** The corrections that led to one of the results. */
  correctionsUsed(matcher: SearchMatcher, results: number[]): SearchReply["corrections"];
  readPaste(text: string, index: SearchIndex): Promise<SearchQuery>;
  readAddresses(text: string): { text: string } & Pick<SearchQuery, "repository" | "isProposal">;
  /** Weighs the words of a typed query as those of a question. */
  loosen(query: SearchQuery): Partial<SearchQuery>;
  findLoosely(index: SearchIndex, query: SearchQuery, enough: number): Promise<SearchFound>;
  /** Gives a factor for each result that lifts removals and deprecations. */
  favourRemovals(index: SearchIndex): Promise<(result: number) => number>;
  sift(
    index: SearchIndex,
    query: SearchQuery,
    ranked: number[],
    enough: number,
  ): Promise<Pick<SearchFound, "ranked" | "unchecked">>;
  /** The keys that a word may be a typo of, given how many results have it as typed. */
  respell(index: SearchIndex, word: string, count: number): Promise<SearchKey[]>;
  /** The table rows whose range holds a code point. */
  rowsOf(ranges: number[], codePoint: number): number[];
}

/** What a query's filters and excluded words allow. */
interface SearchLimits {
  passes(result: number): boolean;
  /** What a query with no words chooses from. */
  candidates: SearchScores;
  unknown: string[];
}

interface SearchFound extends Partial<Pick<SearchReply, "partial" | "searched" | "unquoted" | "emptiedBy">> {
  ranked: number[];
  /** How many further results were not checked for the query's phrases. */
  unchecked?: number;
  matcher: SearchMatcher;
  unknown: string[];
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
  /** How many plain words it counts as. */
  emphasis?: number;
  /** It is what an error complains of. */
  isSubject?: boolean;
  /** It is not half typed, so it is not completed. */
  isWhole?: boolean;
  /** A program wrote it, so it is not corrected. */
  isSpelled?: boolean;
  /** Its parts are words of the query already, so it is not taken apart. */
  isAlone?: boolean;
}

interface SearchQuery {
  words: SearchWord[];
  /** The key that a page of this name has. */
  name: string;
  /** What a result must hold, or must not hold if negated, word for word. */
  phrases: SearchToken[];
  /** One token for each value, and one with no facet for each excluded word. */
  filters: SearchToken[];
  /** It is a paste or a question, so no result need have every word. */
  isProse?: boolean;
  /** The text that the words were taken from. */
  wording?: string;
  /** It says that something is unknown, unsupported or gone. */
  isAboutLoss?: boolean;
  /** The name of the repository whose pull request it asks for. */
  repository?: string;
  /** It is an address of something else than a pull request. */
  isProposal?: boolean;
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

/** The content of index.js. */
interface SearchRoot {
  format: number;
  size: number;
  shards: string;
  shelves: { perBlock: number; weight: number; lists: string }[];
  ranges?: string;
  hasCopies?: boolean;
  repositories: [project: string, name: string][];
}

interface SearchIndex {
  size: number;
  /** Some guides have versions. */
  hasCopies?: boolean;
  repositories: SearchRoot["repositories"];
  exactly(text: string): Promise<SearchKey[]>;
  /** The keys from one text to another, both included, out of the first few shards that hold them. */
  between(from: string, to: string, maxShards?: number): Promise<SearchKey[]>;
  startingWith(prefix: string, maxShards?: number): Promise<SearchKey[]>;
  postings(key: SearchKey): [result: number, level: number][];
  ranges(): Promise<number[]>;
  weight(result: number): number;
  result(result: number): Promise<SearchRow>;
}

interface SearchMatcher {
  word(word: SearchWord, position: number, words: SearchWord[]): Promise<SearchScores>;
  /** Scores the results of keys, and counts the keys among the terms. */
  add(keys: SearchKey[]): SearchScores;
  formsOf(term: string): Promise<SearchKey[]>;
  /** The keys of the releases from one version or line to another. Either may be "". */
  versions(from: string, to: string): Promise<SearchKey[]>;
  terms: Set<string>;
  /** The keys that were searched for each word that may be a typo. */
  corrections: Map<string, SearchKey[]>;
}

interface SearchUI {
  /** Draws a result as a link. */
  link(result: SearchResult, reply: SearchReply): HTMLAnchorElement;
  /** Returns a function that searches, tells the status element how it went, and draws. Only its latest call does. */
  searcher(
    input: HTMLInputElement,
    status: HTMLElement,
    draw: (reply?: SearchReply) => void,
  ): (options: SearchOptions) => Promise<void>;
  openDialog(text: string): void;
}
