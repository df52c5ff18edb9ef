/** The upgrade page. internal/upgrade/report/page.go and page_line.go write the data. */
declare namespace Upgrade {
  /** upgrade/PROJECT/index.js */
  interface Index {
    name: string;
    title: string;
    branched: boolean;
    /** With a number after it, the address of a pull request. Empty when the repository is unknown. */
    prPrefix: string;
    baseURL: string;
    disclaimer: string;
    /** The URL of its KindsFile, if it has API descriptions. */
    kinds?: string;
    caveats: string[];
    /** Sentences with "{0}" for their values. */
    phrases: Record<string, string>;
    headings: Heading[];
    absences: Record<string, Absence>;
    groups: Record<Facet, [value: string, slug: string, title: string][]>;
    /** By line: the sentence that says where its notes end. */
    lineEnds: Record<string, string>;
    /** Oldest first. */
    releases: Release[];
  }

  interface Heading {
    key: string;
    title: string;
    about?: string;
    empty?: string;
    isTodo?: boolean;
    tasks?: boolean;
    folded?: boolean;
    relation?: string;
    unrelated?: string;
  }

  /** The sections for a change that the target's notes lack, by how well it is known to be missing. */
  type Absence = Record<"proven" | "possible" | "unlikely", string>;

  interface Release {
    version: string;
    line: string;
    url: string;
    /** The file of its line. */
    data: string;
    status: "released" | "prerelease" | "unreleased" | "withdrawn";
    date: string;
    parent?: string;
    /** Its parent is a pre-release of the same version. */
    joinsParent?: boolean;
    /** Of a pre-release: the release that it led to. */
    final?: string;
    /** Its notes repeat those of its pre-releases. */
    repeats?: boolean;
    /** How a remark names it, if not by its name. */
    mention?: string;
    missingBefore?: string;
    missingWithin?: string;
    adopted?: Adoption[];
    /** Its place in Index.releases. Set on loading. */
    order: number;
    /** Its version, or "Unreleased". Set on loading. */
    name: string;
  }

  /** The version of another project that the notes up to a release name. */
  interface Adoption {
    project: string;
    title: string;
    version: string;
    order: number;
    evidence: string;
  }

  interface Project extends Index {
    byVersion: Map<string, Release>;
  }

  /** upgrade/PROJECT/LINE.js */
  interface LineFile {
    notes: Row[];
    notices: [section: string, first: string, last: string, version: string, note: Row][];
    facts: [
      section: string,
      label: string,
      text: string,
      url: string,
      tone: string,
      starts: SpanRow,
      targets: SpanRow,
      days: Fact["days"],
    ][];
    dependencies: [version: string, list: Dependency[]][];
  }

  /** The versions from the first to just below the second. Null leaves an end open. */
  type SpanRow = [first: string | null, until: string | null];

  /** upgrade/PROJECT/kinds.js: by API version and kind, oldest first. */
  type KindsFile = Record<string, Verdict[]>;
  type Verdict = [firstTarget: string | null, severity: string, message: string, url: string];

  type Dependency = [module: string, old: string, now: string];

  /** A change, in the wording of one listing. */
  type Row = [
    id: string,
    version: string,
    anchor: string,
    section: string,
    html: string,
    prs: number[],
    releases: string[],
    groups: string[][],
    extras: Extras,
  ];

  interface Extras {
    title?: string;
    /** Of a note that can be a task, unless it equals the HTML. */
    markdown?: string;
    isSecurity?: boolean;
    /** Of a note that an upgrade can leave behind: its key in Index.absences. */
    loss?: string;
    remarks?: Remark[];
    revertedIn?: string[];
  }

  interface Remark {
    text: string;
    tone: string;
    url?: string;
    notIn?: string;
    onlyIn?: string;
  }

  type Facet = string;

  interface Note extends Omit<Extras, "revertedIn"> {
    groups: Record<Facet, string[]>;
    id: string;
    url: string;
    section: string;
    title: string;
    html: string;
    remarks: Remark[];
    revertedIn: Release[];
    prs: number[];
    /** The release whose wording this is. */
    release: Release;
    /** All that list the change, oldest first. */
    releases: Release[];
  }

  /** What a report states and no note does, with the upgrades that it holds for. */
  interface Fact {
    section: string;
    label: string;
    text: string;
    url: string;
    tone: string;
    /** Each holds from its first value to just below its second. */
    starts: [number, number];
    targets: [number, number];
    days: [string, string];
  }

  interface Line {
    notes: Note[];
    notices: { section: string; first?: Release; last?: Release; release: Release; note: Note }[];
    facts: Fact[];
    dependencies: Map<string, Dependency[]>;
  }

  /** A note in a report, under the release that brings it. */
  interface Item {
    note: Note;
    release: Release;
    section: string;
    isNew: boolean;
    remarks: Remark[];
  }

  interface Report {
    project: Project;
    from: Release;
    to: Release;
    path: Release[];
    /** The releases of the path that it reaches through pre-releases. */
    summedUp: Release[];
    facts: Fact[];
    items: Item[];
    dependencies: Dependency[];
    companions: [Adoption, Adoption][];
    gaps: string[];
  }

  interface Filter {
    groups: Record<Facet, string[]>;
    names: string[];
  }

  interface Filtered extends Report {
    /** The items before groups narrow them. */
    withNames: Item[];
    /** Absent when no filter is set. */
    filter?: { hidden: number; hiddenTasks: number; groups: string[]; names: string[]; named: string[] };
  }

  interface Section {
    heading: Heading;
    facts: Fact[];
    items: Item[];
    count: number;
  }

  interface Outline {
    report: Filtered;
    title: string;
    summary: string;
    /** How many changes are new. */
    fresh: number;
    advice: Fact[];
    guides: Fact[];
    /** What the filter does. */
    narrowing: string[];
    limits: string[];
    sections: Section[];
    companions: { old: Adoption; now: Adoption; text: string; command: string; url: string }[];
  }

  /** An object of a pasted manifest. JSON gives no lines. */
  interface Pasted {
    apiVersion: string;
    kind: string;
    line?: number;
  }

  interface Finding {
    /** Empty if the kind is served. */
    severity: string;
    message: string;
    line?: number;
    url?: string;
  }

  interface Parts {
    loadProject(url: string): Promise<Project>;
    loadLine(project: Project, url: string): Promise<Line>;
    loadKinds(url: string): Promise<Map<string, Verdict[]>>;
    findExactly(project: Project, name: string): Release | undefined;
    /** Also takes a vendor's build, and "1.31.x" for the line's first release or, as a target, its newest. */
    findRelease(project: Project, name: string, isTarget?: boolean): Release | undefined;
    nearest(project: Project, name: string): Release[];
    report(project: Project, from: Release, to: Release): Promise<Report>;
    facets: Facet[];
    pastedNames(pasted: string): string[];
    nameFinder(names: string[]): (note: Note) => string[];
    pastedObjects(pasted: string): Pasted[];
    checkManifest(report: Report, pasted: string): Promise<Finding[]>;
    applyFilter(report: Report, filter: Filter): Filtered;
    facetChips(report: Filtered, filter: Filter): Node[];
    address(project: string, from: string, to: string): string;
    fill(phrase: string, ...values: (string | number)[]): string;
    outline(report: Filtered): Outline;
    checklist(outline: Outline): string;
    view(
      outline: Outline,
      findings: Finding[],
      readings: string[],
    ): { summary: string; element: Node; unfilled: (() => void)[] };
  }
}

interface Almanac {
  upgrade: Upgrade.Parts;
  /** Each data file calls this with its own URL. */
  upgradeData(url: string, data: unknown): void;
}
