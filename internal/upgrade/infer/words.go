package infer

import "almanac/internal/words"

// role is the parts that a word can play in a sentence about a removal.
type role uint32

const (
	removes role = 1 << iota
	removal      // the noun
	deprecates
	past
	longer
	offered // after "no longer", always a removal
	used    // after "no longer", a removal if a surface is near
	surface // something that people use
	code    // an identifier
	noise   // something that nobody misses
	idle    // code that nobody misses, though a flag or field of the kind still breaks those who set it
	mends
	leads // may stand before a verb in the active voice
	auxiliary
	future
	negates
	relative
	subordinates
	action
	adverb // skipped
)

var roles = words.NewRoles(map[role]string{
	removes:           "remove removes removing drop drops dropping retire retires rename renames",
	removes | past:    "removed dropped retired renamed discontinued",
	removal:           "removal removals",
	deprecates:        "deprecate deprecates deprecating",
	deprecates | past: "deprecated obsoleted",
	longer:            "longer",
	offered:           "supported supports support served",
	used: `available serves serve accepted accepts accept specified set used enabled disabled exists exist recognized recognised honored honoured
		respected allowed works work functional operative effect published provided shipped included exposed emitted reported`,
	surface: `flag flags option options argument arguments parameter parameters api apis field fields metric metrics gate gates
		feature-gate feature-gates featuregate featuregates feature features support command commands subcommand subcommands sub-command phase
		endpoint endpoints plugin plugins provider providers driver drivers annotation annotations label labels taint mode addon add-on
		function functions method methods package packages interface class property config setting settings variable variables binary binaries
		ability alias aliases legacy role roles subresource resource syntax format`,
	noise: `warning warnings log logs logging message messages typo typos duplicate duplicated redundant unnecessary unneeded spurious extra
		dependency dependencies test tests restriction restrictions limitation limit need requirement check checks validation
		comment comments documentation doc docs ci mention mentions reference references usage use uses call calls statement race finalizer`,
	idle:         "unused dead",
	mends:        "fix fixes fixed fixing resolve resolves resolved avoid avoids prevent prevents ensure ensures revert reverts reverted stop stops stopped",
	leads:        "we and pr",
	auxiliary:    "is are was were been has have as marked",
	future:       "will would be may might should could can must to until being upcoming planned future",
	negates:      "no not never t without",
	subordinates: "when whenever if unless after before where while once because whether so prior",
	relative:     "that which",
	action:       "action actions",
	adverb:       "now finally completely fully officially entirely permanently formally therefore also",
})
