package infer

import "sync"

// classes are the lists of words that phrases name with "$".
var classes = map[string]string{
	"alter": `change changes changed changing increase increases increased decrease decreases decreased reduce reduces reduced raise raises raised
		lower lowers lowered switch switches switched bump bumps bumped update updates updated flip flips flipped adjust adjusted`,
	"default": "default defaults defaulted",
	"add":     "add adds added adding introduce introduces introduced new allow allows allowed support supports expose exposes exposed",
	"fix":     "fix fixes fixed fixing bugfix bug resolve resolves resolved avoid avoids",
	"refuse": `reject rejects rejected forbid forbids forbidden disallow disallows disallowed refuse refuses refused prohibit prohibits prohibited
		deny denies denied enforce enforces enforced restrict restricts restricted`,
	"fail": "fail fails error errors exit exits throw throws raise raises abort aborts",
	// What a program does to input or work that it used to take as it came.
	"handled": `respected matched compared treated interpreted parsed normalized normalised encoded escaped quoted converted truncated sorted
		terminated killed skipped stripped trimmed lowercased`,
	"handles":   "treats interprets normalizes normalises escapes converts truncates terminates kills skips strips trims",
	"behaviour": "behavior behaviour behaviors behaviours semantics",
	"mishap": `crash crashes panic panics hang hangs leak leaks deadlock deadlocks stuck race races incorrectly wrongly erroneously mistakenly accidentally
		unnecessarily unexpectedly confusingly spurious spuriously log logs logged logging warn warns warning warnings spam spams fail fails error errors
		cause causes caused result results chance lose loses lost miss misses slow break breaks flake flakes duplicate duplicated`,
	"need":  "need needs needed require requires required necessary depend depends have has experimental alpha beta limited restricted considered",
	"hedge": "potential potentially possible possibly may might could rare",
}

// tables holds the general wording of release notes. Nothing in it is one project's.
type tables struct {
	book phrasebook

	// The weak phrases do not count in a note that opens as an addition or a fix.
	defaults, weakDefaults, behaviour, weakBehaviour, additions, fixes wording

	security, mentionsFix, developers, code, operated, upkeep, dataFaults, hedges, reverts wording
}

var wordings = sync.OnceValue(func() *tables {
	b := phrasebook{}
	const notOn = "not|never ~3 by default, not|never ~3 $default, if|when|unless ~2 enabled|disabled by default, remains|remain|still|stays ~3 by default"
	return &tables{
		book: b,
		defaults: b.wording(`enabled|on|true|activated by default, enabled-by-default|on-by-default|default-on|default-enabled, $default on,
			enable|enables|enabled|disable|disables|turn|turns|turned ~6 now ~3 by default, now ~8 by default, by default now, no longer ~12 by default,
			been|switched|turned disabled|off by default, $alter ~1 $default, $alter the ~3 $default, $default ~8 is|was|been|are|were ~1 $alter,
			$default ~1 changed|increased|decreased|reduced|raised|lowered, now|always ~1 $default, $default ~6 is|are now, is|becomes|now the ~1 default,
			new default, $default ~8 instead of, $default ~8 from ~2 to`, notOn+", $add a|an new default, which is the default, allow|allows|to change|changing ~4 default"),
		weakDefaults: b.wording(`^ enable|enables|enabled|disable|disables|disabled|turn|turned|use|uses|using|set|sets|make|makes|made ~10 by default,
			will ~6 by default, ^ default ~8 to, ^ set|sets|make|makes|made|use ~7 default, ^ $alter ~4 default, and defaults to, from ~1 default, default is not,
			locked|lock|locks to|on ~1 true|false|default|enabled|on, unconditionally|always enabled|disabled, cannot be disabled,
			$alter ~6 threshold|timeout|limit|interval|period|port|size ~3 from ~2 to`, notOn),
		behaviour: b.wording(`now ~2 $refuse, will|would ~1 $refuse, will be $refuse, now ~1 $fail, will ~1 exit|abort, now|will ~3 an|with error|errors,
			result|results in ~1 error|errors|failure, now ~1 require|requires|required|mandatory|must, must now, strict|stricter|strictly ~1 validation|validated|decoding|deserialization|parsing,
			stricter|tighten|tightens|tightened, $add|implement|implements|implemented ~1 validation|validations, now ~1 validate|validates|validated,
			breaking change|changes, backward|backwards incompatible, not backward|backwards compatible, backward-incompatible|backwards-incompatible,
			$behaviour change|changes, $alter ~3 $behaviour, old|previous|legacy|original|former|prior $behaviour, opt out, opt-out,
			if you ~4 rely|relied|relying|depend|depended|depending, before|when|after upgrading, you|users|administrators|admins|operators must,
			should|must|to be updated|migrated|drained|recreated, please update|migrate|switch|upgrade, will|may need|have to ~1 update|migrate|change|switch,
			now called|named|limited|restricted, will not start, is|are incompatible, requires upgrading, flag|option|setting ~3 no-op,
			format|name|names|unit|units|schema ~8 has|have ~1 changed, format|name|names|unit|units|schema changed,
			no longer possible, minimum ~5 version ~6 is|to|now, $alter ~2 minimum|minimal`,
			"not|no|non ~1 breaking change|changes, no|not|without ~2 $behaviour change|changes, not|no ~1 $alter ~3 $behaviour, no longer ~4 $mishap"),
		weakBehaviour: b.wording(`no longer, not ~6 anymore, ^ stop|stops|stopped, ^ $refuse, ^ block|blocks|blocked|require|requires|disable|disables|disabled,
			^ change|changes|changed|switch|switches|switched ~8 to, exit code|codes|status, now ~1 return|returns|print|prints|only|ignore|ignores|ignored,
			will now, will only, now ~10 instead of, is|are used instead of, and requires, this requires, which changes, this changes, will be enabled|disabled,
			been replaced|changed|moved, is|are|was|were changed to, renamed to, now ~5 rather than, is|are blocked|rejected|forbidden|disallowed, will ~1 fail|fails,
			is|are now ~1 $handled, will be $handled, now ~1 $handles, now ~3 case-sensitive|case-insensitive, ^ make|makes|made ~5 fail|throw|raise|exit|abort,
			must implement|respond|return|provide`,
			`no longer ~4 $mishap, no longer ~1 $need, stop|stops|stopped ~2 $mishap, changes since|in|to|by|from, will now ~1 also|correctly|properly|log|warn|show|display|work|support|allow|expose|include|emit|report|try|honored|accounted, stop|stops|stopped using,
			change|changes|changed|switch|switches|switched ~5 log|logs|logging|message|messages|internal|optional|description|help, now ~1 correctly|properly`),
		additions: b.wording("^ $add, ^ feature|feat|enhancement, new|alpha feature|flag|option|field|gate, is alpha", "^ new default"),
		fixes:     b.wording("^ $fix", ""),

		security: b.wording(`vulnerability|vulnerabilities|vulnerable|xss|ssrf|csrf|xxe|redos, denial of service, denial-of-service, privilege escalation,
			security fix|fixes|issue|issues|patch|patches|advisory|advisories|flaw|flaws|hole|holes|risk|risks|bug|bugs|update|updates, for security reasons, path|directory traversal,
			authorization|authorisation|authentication|auth|rbac|permission|permissions|enforcement|security|acl bypass, remote|arbitrary code execution,
			sql|command|shell|header|crlf injection, open redirect, timing attack|attacks, request smuggling,
			leak|leaks|leaked|leaking|leakage ~3 credentials|password|passwords, credential|credentials|password|token|information leak|leakage|disclosure`,
			"allow|allows|disallow|no privilege escalation, receive ~1 security fixes|updates|patches, no ~2 vulnerabilities"),
		mentionsFix: b.wording("$fix|address|addresses|addressed|patch|patches|patched", ""),
		developers: b.wording(`^ test|tests|testing|e2e|ci|build|client-go|sdk|hack, e2e|e2e.test|conformance|bazel|makefile|ginkgo|codegen|code-generator|golangci-lint,
			test|testing suite|suites|framework|image|images|helper|helpers|utilities, unit|integration test|tests, for building, go|golang api|apis|package|packages,
			plugin|plugins|library|driver|extension|provider developers|authors|implementers|maintainers, scheduling|scheduler|plugin framework,
			out-of-tree|custom ~1 plugins|plugin ~3 implement|implementation|interface, callers of`, ""),
		code: b.wording("function|functions|func|funcs|method|methods|struct|structs|interface|interfaces|package|constant|constants|signature|library|libraries",
			"network|container|storage|runtime|loopback|user ~1 interface|interfaces, deb|rpm|debian package|packages, http|authentication|auth method|methods"),
		// What the people who run a program meet. A note with one of these words is not only about its code.
		operated: b.wording("flag|flags|gate|gates|metric|metrics|annotation|annotations|command|commands|config|configuration|endpoint|endpoints|users|cli", ""),
		upkeep: b.wording(`^ bump|bumps|bumped|chore|ci|docs|doc|documentation|test|tests|e2e|build|images|image|deps|release|readme|lint|go|development|repository, sha256,
			^ update|updates|updated|upgrade|upgrades|upgraded|rebuild ~3 dependencies|dependency|deps|image|images|go|golang|modules|docs|documentation|readme,
			github action|actions|workflow|workflows`, ""),
		dataFaults: b.wording(`data|database|db|storage corruption|loss|inconsistency|inconsistencies, corruption bug, loss of data,
			corrupt|corrupts|corrupted|corrupting|lose|loses|losing ~1 data|database, inconsistent ~2 data`,
			"data corruption|inconsistency alarm|alarms|check|checks|detection, detect|detects|detecting ~2 corruption|inconsistency|data"),
		hedges:  b.wording("$hedge", ""),
		reverts: b.wording("^ revert|reverts|reverted|reverting|restore|restores|restored|undo|re-add|re-added|reinstate|reinstated, been|is|was|are|were reverted|restored|reinstated|re-added, rolled|roll back", ""),
	}
})
