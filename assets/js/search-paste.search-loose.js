// Finds the words that matter in an error, a log or a question.
(() => {
  const { finder } = window.almanac;

  /** Each word costs a request, and a log can have thousands. */
  const MAX_WORDS = 10;
  /** Of a longer paste the end is read, where a log has its error. */
  const MAX_LENGTH = 100_000;
  /** How many plain words a name counts as: a flag or what a complaint is about, any other name, and a piece of a dotted one. */
  const EMPHASIS = { subject: 3, name: 2, piece: 1.2 };

  const FILLER = new Set(
    `a about after again all also am an and any anymore are as at away be because been before being but by can cannot could
    couldn d did didn do does doesn doing don false for from get gets getting go going gone got had happen happened happens has
    have how i if in instead into is isn it its just ll longer m many me more my no not now of on one only or our please s
    should since so some still t than that the their them then there these they this those to too true us use used using ve want was
    way we were what when where whether which while who why will with without won would you your`.split(/\s+/),
  );
  /** What any log says, whatever went wrong. */
  const LOG_FILLER = new Set(
    `code command desc err error errors failed failure fatal info msg occurred run running stderr stdout trying
    unable warn warning
    deprecated future kind matches recognize release removed unknown unrecognized unrecognised unsupported`.split(
      /\s+/,
    ),
  );

  const COMPLAINT =
    /\b(unknown|unrecogni[sz]ed|unsupported|no matches for|no kind|invalid (?:api|argument|option|value)\w*|not (?:defined|found|supported|implemented|registered|recogni[sz]ed)|could not find|removed|deprecated|old api)\b/i;
  const ASKS_WHAT_IS_GONE =
    /\b(no longer|any ?more|going away|gone|what happened to|what replaces|replacement for|they removed?|where did|still)\b/i;
  /** Where a complaint has the name that it is about, even if that is a plain word. */
  const NAMED = [
    /\b(?:unknown|unrecogni[sz]ed|unsupported)(?: [a-z]+){1,2}:? "?([\w.-]*\w)/gi,
    /\b([A-Z]\w+) (?:is|are|was|has been) (?:deprecated|removed|unknown|not supported)/g,
    /"([\w./-]+)"/g,
  ];
  /** What an error says to use instead is not what it is about. */
  const ADVICE = /(?<=[;,.] )(?:please )?use\b[^"\n]*/gi;
  const SEVERE = /\b(err|error|fatal|panic|fail\w*|[EF]\d{4})\b| [CE] \|/i;

  const CLOCK = String.raw`\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?`;
  const JOURNAL_TIME = String.raw`(?:[A-Z][a-z]{2} +\d\d? |\d{4}-\d\d-\d\dT)${CLOCK}`;
  /** A search field drops line ends, so a log's lines are also told by how they start. */
  const LINE_START = RegExp(
    String.raw`\n|(?=${JOURNAL_TIME} \S+ [\w.-]+\[\d)|(?<=\})\s*(?=\{")|(?<![:F] )(?=\b[IWEF]\d{4} ${CLOCK})`,
  );
  const SYSTEMD = /\bsystemd\[\d+\]:/;

  /** What tells one run of a program from another, with what to keep of it. @type {[RegExp, string][]} */
  const NOISE = [
    [RegExp(String.raw`${JOURNAL_TIME} \S+ ([\w.-]+)\[\d+\]:`, "g"), "$1"],
    [RegExp(String.raw`(?:\b[IWEF]\d{4} |\d{4}[-/]\d\d[-/]\d\d[T ])?${CLOCK}`, "g"), ""],
    [/"(?:level|ts|time|timestamp|caller|logger|stacktrace)": ?"[^"]*"/g, ""],
    [/"[a-z][a-z\d_.-]*":(?=\s?["[{\dtfn])/g, ""], // a JSON key, unless it is in camel case like a field of an API
    [/(?<![\w-])(?:[a-z]\w*=(?=["\d])|[a-z]+=)/g, ""], // a key of a structured log
    [/(?<![\w./-])[\w./@-]+\.(?:go|py|rs|js|ts|java|rb|c|cc|cpp|sh):\d+/g, ""],
    [/(?<![\w./-])[\w./-]+\.(?:ya?ml|json|sock)\b/g, ""],
    [/\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b0x[\da-f]+|\b(?=[a-f]*\d)[\da-f]{12,}\b/g, ""],
    [/\b\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?/g, ""],
    [/(?<![\w.#/-])\d+(?:\.\d+)?(?:[nµm]?s|[mh])\b|(?<![\w.#/-])\d+(?![\w/-]|\.\d)/g, ""], // durations and counts
    [/(?<![\w.-])\/(?:[\w.-]*\/)+/g, ""], // the folders of a path
  ];

  /** The name of a proposal, as in 2400-node-swap. */
  const SLUG = /^\d+-[a-z][\w-]*$/;
  const NAME_AND_VERSION = /^[a-z]{2,}-?\d+\.\d/i;
  /** A name with dots or slashes that is no version. */
  const PATH = /^(?!v?\d+\.\d)[\w-]+[./][\w./-]*[a-z]/i;

  /** @param {string} word */
  const isIdentifier = (word) =>
    word.startsWith("--") || /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|\w[_/]\w|[a-z]\.[a-z]{2}|-\d|\d-|^\d{3,}$/.test(word);

  /** Keeps the lines that tell of the trouble. @param {string} text */
  function worstLines(text) {
    const lines = text.split(LINE_START);
    const own = lines.filter((line) => !SYSTEMD.test(line));
    const severe = own.filter((line) => SEVERE.test(line) || COMPLAINT.test(line));
    const isLog = RegExp(CLOCK).test(text);
    return [isLog ? severe : [], own, lines].find((some) => some.join("").trim())?.join("\n") ?? "";
  }

  /**
   * Lists the words of a text with how much each counts. A word can come more than once.
   * @param {string} text
   * @returns {(SearchWord & {emphasis: number})[]}
   */
  function weigh(text) {
    const isComplaint = COMPLAINT.test(text);
    const named = isComplaint ? NAMED.flatMap((pattern) => [...text.matchAll(pattern)].map(([, name]) => name)) : [];
    const advised = finder.searchWords((isComplaint && text.match(ADVICE)?.join(" ")) || "");
    /** @param {string} word @param {boolean} isNamed @param {number} plain the emphasis if it is no identifier */
    const weighed = (word, isNamed, plain) => {
      const isFlag = word.startsWith("--");
      if (!isIdentifier(word) && !(isNamed && /^[A-Z]/.test(word))) return { text: word, emphasis: plain };
      const isSubject = isComplaint && (isNamed || isFlag || !named.some(isIdentifier));
      return {
        text: word,
        emphasis: isSubject ? EMPHASIS.subject : isComplaint ? plain : EMPHASIS.name,
        isSubject,
      };
    };
    const prose = text.replace(/\bnot found\b/gi, "").replace(/\btim(?:e[ds]?|ing) out\b/gi, "timeout");
    return finder.searchWords(prose).flatMap((word) => {
      const isNamed = named.includes(word);
      if (advised.includes(word) && !isNamed) return { text: word, emphasis: 1, isAlone: true };
      const whole = { text: word, emphasis: isComplaint ? EMPHASIS.name : 1, isAlone: true };
      if (SLUG.test(word) || NAME_AND_VERSION.test(word))
        return [whole, ...finder.parts(word).map((part) => ({ text: part, emphasis: 1 }))];
      if (!PATH.test(word)) return weighed(word, isNamed, isNamed ? EMPHASIS.name : 1);
      // Notes say "the v1beta1 API of batch" for batch/v1beta1, and "hostUsers" for spec.hostUsers.
      const steps = word.split(/[./]/);
      const emphasis = isComplaint ? EMPHASIS.piece : 1;
      const group = word.includes("/") ? [{ text: steps[0], emphasis }] : [];
      const pieces = [...group, weighed(steps[steps.length - 1], isNamed, emphasis)];
      return isNamed || word.includes("/") || !named.some(isIdentifier) ? [whole, ...pieces] : [];
    });
  }

  /**
   * Keeps the weightiest words of a text, each once and in their order.
   * @param {string} text
   * @param {boolean} isOutput a program wrote it, so it has no typos
   */
  function signalOf(text, isOutput) {
    /** @type {Map<string, SearchWord & {emphasis: number}>} */
    const words = new Map();
    for (const word of weigh(text)) {
      const term = finder.term(word.text);
      const isFiller = FILLER.has(term) || (isOutput && LOG_FILLER.has(term)) || /^\w$/.test(term);
      if (!isFiller && word.emphasis > (words.get(term)?.emphasis ?? 0)) words.set(term, word);
    }
    // Rarity is known only once a word is loaded. Long words are likely rare, and so are NFS and x509.
    const rarity = (/** @type {SearchWord} */ word) => (/[A-Z]{2}|\d/.test(word.text) ? 20 : word.text.length);
    const kept = [...words.values()]
      .sort((a, b) => b.emphasis - a.emphasis || rarity(b) - rarity(a))
      .slice(0, MAX_WORDS);
    return [...words.values()]
      .filter((w) => kept.includes(w))
      .map((w) => ({ ...w, isWhole: true, isSpelled: isOutput }));
  }

  finder.loosen = ({ words }) => {
    const wording = words.map(({ text }) => text).join(" ");
    const signal = signalOf(wording, false).map((word) => ({ ...word, isWhole: false }));
    return { words: signal, wording, isAboutLoss: COMPLAINT.test(wording) };
  };

  /**
   * Turns "-name" into "--name" where it is a flag, as Go programs print them, and not a word to exclude.
   * @param {string} text
   * @param {SearchIndex} index
   * @param {boolean} isOutput
   */
  async function markFlags(text, index, isOutput) {
    const single = /(?<!\S)-([a-z][\w.-]*\w)(?=[\s=]|$|: )/gi;
    const names = [...new Set([...text.matchAll(single)].map(([, name]) => name))].slice(0, MAX_WORDS);
    const keys = isOutput ? [] : await Promise.all(names.map((name) => index.exactly(`--${finder.term(name)}`)));
    return text.replace(single, (all, name) => (isOutput || keys[names.indexOf(name)]?.length ? `-${all}` : all));
  }

  finder.readPaste = async (source, index) => {
    const cleaned = source
      .slice(-MAX_LENGTH)
      .replace(/[\w+/=.-]{300,}/g, " ")
      .replace(/\\[nt]|[ \t]+/g, " ")
      .replace(/\\"|[“”`]/g, '"')
      .trim();
    const { text: pasted, ...address } = finder.readAddresses(cleaned);
    const isOutput = RegExp(`${CLOCK}|\\w: |[{=]"`).test(pasted) || (COMPLAINT.test(pasted) && /\w "/.test(pasted));
    const text = await markFlags(pasted, index, isOutput);
    const typed = { ...finder.parse(text), ...address, isAboutLoss: COMPLAINT.test(text) };
    const isSlug = SLUG.test(text) && text !== cleaned;
    const isOneQuote = /^"[^"]*"$/.test(text) && !(isOutput && COMPLAINT.test(text));
    const isSentence = /^(how|why|what|where|when|which|can|does|do|is|are|my)\s+\S+\s|\?$/i.test(text);
    const isLong = typed.words.length > finder.MAX_TYPED && !typed.phrases.length;
    const isComplaint = COMPLAINT.test(text) && !/\b(removed|deprecated)\b/i.test(text) && typed.words.length > 2;
    if (isOneQuote || !(isOutput || isSentence || isLong || isSlug || isComplaint)) return typed;

    // In a program's output, a dash excludes nothing, quotes make no phrase, and Kind:Pod is no filter.
    const filters = typed.filters.filter((token) => !isOutput || (token.facet && /^-?[a-z]/.test(token.source)));
    const phrases = typed.phrases.filter(({ negated }) => negated && !isOutput);
    const bare = [...filters, ...phrases].reduce((rest, { source: token }) => rest.replace(token, " "), text);
    const wording = isOutput
      ? NOISE.reduce((rest, [noise, kept]) => rest.replace(noise, ` ${kept} `), worstLines(bare))
      : bare;
    const words = signalOf(wording.replace(ASKS_WHAT_IS_GONE, " "), isOutput);
    const isAboutLoss = COMPLAINT.test(wording) || ASKS_WHAT_IS_GONE.test(wording);
    return words.length ? { words, name: "", filters, phrases, wording, isProse: true, isAboutLoss } : typed;
  };
})();
