/** The upgrade page. internal/upgrade/report/page.go and page_line.go write the data. */
declare namespace Upgrade {
  /** upgrade/PROJECT/index.js */
  interface Index {
    name: string;
    title: string;
    branched: boolean;
    /** With a number after it, the address of a pull request. Empty when the repository is unknown. */
    prPrefix: string;
    caveat: string;
    prereleaseRemark: string;
    headings: Heading[];
    topics: [slug: string, title: string][];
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
    tasks?: boolean;
    folded?: boolean;
  }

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
    caution?: string;
    missingBefore?: string;
    missingWithin?: string;
    adopted?: Adoption[];
    /** Its place in Index.releases. Set on loading. */
    order: number;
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
    notices: [section: string, first: string, last: string, note: Row][];
    dependencies: [version: string, list: Dependency[]][];
  }

  type Dependency = [module: string, old: string, now: string];

  /** A change, in the wording of one listing. */
  type Row = [
    id: string,
    version: string,
    anchor: string,
    section: string,
    title: string,
    html: string,
    marks: number,
    prs: number[],
    releases: string[],
    groups: string[][],
    names: string[],
  ];

  type Facet = string;

  interface Note {
    groups: Record<Facet, string[]>;
    id: string;
    url: string;
    section: string;
    title: string;
    html: string;
    isSecurity: boolean;
    onlyInPrereleases: boolean;
    canBeLost: boolean;
    prs: number[];
    /** The release whose wording this is. */
    release: Release;
    /** All that list the change, oldest first. */
    releases: Release[];
    names: string[];
  }

  interface Line {
    notes: Note[];
    notices: { section: string; first?: Release; last?: Release; note: Note }[];
    dependencies: Map<string, Dependency[]>;
  }

  /** A note in a report, under the release that brings it. */
  interface Item {
    note: Note;
    release: Release;
    section: string;
    hadSince?: Release;
    again?: Release;
  }

  interface Report {
    project: Project;
    from: Release;
    to: Release;
    path: Release[];
    passesPrereleases: boolean;
    items: Item[];
    dependencies: Dependency[];
    companions: [Adoption, Adoption][];
    gaps: string[];
  }

  interface Filter extends Record<Facet, string[]> {
    names: string[];
  }

  interface Filtered extends Report {
    /** Absent when no filter is set. */
    filter?: { hidden: number; pasted: boolean; named: string[] };
  }

  interface Parts {
    loadProject(url: string): Promise<Project>;
    loadLine(project: Project, url: string): Promise<Line>;
    findRelease(project: Project, name: string): Release | undefined;
    nearest(project: Project, name: string): Release[];
    report(project: Project, from: Release, to: Release): Promise<Report>;
    facets: Facet[];
    pastedNames(pasted: string): string[];
    applyFilter(report: Report, filter: Filter): Filtered;
    facetChips(report: Report, filter: Filter): Node[];
    address(project: string, from: string, to: string): string;
    view(report: Filtered): { summary: string; element: Node; unfilled: (() => void)[] };
  }
}

interface Almanac {
  upgrade: Upgrade.Parts;
  /** Each data file calls this with its own URL. */
  upgradeData(url: string, data: unknown): void;
}
