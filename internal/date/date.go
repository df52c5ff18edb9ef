// Package date finds dates as people write them in release headings.
package date

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Found is a date in a text. With no ISO form, Problem may say why.
type Found struct {
	ISO        string // "2024-03-28", or "2024-03" when the text gives no day
	Start, End int    // equal when there is nothing like a date
	Problem    Problem
}

// Problem is the reason that something like a date was not taken.
type Problem string

// The values are codes of diagnostics.
const (
	Ambiguous  Problem = "ambiguous-date"
	Impossible Problem = "impossible-date"
)

// The orders of a date such as 03/04/2024, as in the config.
const (
	DayFirst   = "dmy"
	MonthFirst = "mdy"
)

const (
	year      = `(?P<y>(?:19|20)\d\d)`
	day       = `(?P<d>\d\d?)(?:st|nd|rd|th|er)?`
	monthName = `(?P<name>[a-zA-Zäçéû]{3,10})\.?`
)

// forms are tried in order. Groups a and b are day and month in an unknown order.
var forms = compile(
	year+`(?:-(?P<m>\d\d?)-|/(?P<m>\d\d?)/|\.(?P<m>\d\d?)\.|\s*[年년]\s*(?P<m>\d\d?)\s*[月월]\s*)(?P<d>\d\d?)[日일]?(?:[T ]\d\d:\d\d[\d:.]*(?:Z| ?[+-]\d\d:?\d\d| UTC)?)?`,
	day+`(?:\.? (?:of |de )?|-|/)`+monthName+`(?:,? (?:de )?|-|/)`+year,
	monthName+`[ -]+`+day+`(?: ?, ?| +|-)`+year,
	monthName+` +`+day+` \d\d:\d\d:\d\d (?:[a-z]{3,4} )?`+year,
	year+`[ ,/-]+`+monthName+`[ /-]+`+day,
	`(?P<d>\d\d?)\.(?P<m>\d\d?)\.`+year,
	`(?P<a>\d\d?)[/-](?P<b>\d\d?)[/-]`+year,
	`(?P<a>\d\d?)/(?P<b>\d\d?)/(?P<y>\d\d)`,
	day+` `+monthName+` (?P<y>[7-9]\d)`,
	year+`(?P<m>[01]\d)(?P<d>[0-3]\d)`,
	monthName+`,? `+year,
	year+`(?:[-/](?P<m>\d\d)|\s*年\s*(?P<m>\d\d?)\s*月)`,
)

// compile puts off the work until a form is needed; most files use only the first.
func compile(patterns ...string) []func() *regexp.Regexp {
	compiled := make([]func() *regexp.Regexp, len(patterns))
	for i, pattern := range patterns {
		compiled[i] = sync.OnceValue(func() *regexp.Regexp {
			return regexp.MustCompile(`(?i)(?:^|[^a-zA-Z\d.]|\D\.)(` + pattern + `)(?:$|[^\da-zA-Z.-]|[.-]$|[.-][^\d?xX])`)
		})
	}
	return compiled
}

// monthNames holds English, German, French, Spanish and Portuguese. Any start of three letters or more counts.
var monthNames = [12]string{
	"january januar janvier enero janeiro", "february februar février febrero fevereiro", "march märz mars marzo março",
	"april avril abril", "may mai mayo maio", "june juni juin junio junho", "july juli juillet julio julho", "august août agosto",
	"september septembre septiembre setembro", "october oktober octobre octubre outubro", "november novembre noviembre novembro",
	"december dezember décembre diciembre dezembro",
}

func month(name string) int {
	name = " " + strings.ToLower(name)
	for i, names := range monthNames {
		if strings.Contains(" "+names, name) {
			return i + 1
		}
	}
	return 0
}

// Find returns the date in a text. The order, if not "", settles dates such as 03/04/2024.
func Find(text, order string) Found {
	if !mayHoldYear(text) {
		return Found{}
	}
	for _, compiled := range forms {
		form := compiled()
		match := form.FindStringSubmatchIndex(text)
		if match == nil {
			continue
		}
		parts := map[string]int{"d": -1}
		for i, name := range form.SubexpNames() {
			if start := match[2*i]; name == "name" {
				parts["m"] = month(text[start:match[2*i+1]])
			} else if name != "" && start >= 0 {
				parts[name], _ = strconv.Atoi(text[start:match[2*i+1]])
			}
		}
		if form.SubexpIndex("name") >= 0 && parts["m"] == 0 {
			continue
		}
		found := Found{Start: match[2], End: match[3]}
		found.ISO, found.Problem = resolve(parts, order)
		return found
	}
	return Found{}
}

func mayHoldYear(text string) bool {
	digits := 0
	for i := range len(text) {
		if digits++; text[i] < '0' || text[i] > '9' {
			digits = 0
		}
		if digits == 4 || digits == 2 && i > 1 && text[i-2] == ' ' && text[i-1] >= '7' || digits > 0 && strings.HasPrefix(text[i+1:], "/") {
			return true
		}
	}
	return false
}

func resolve(parts map[string]int, order string) (string, Problem) {
	y, m, d := parts["y"], parts["m"], parts["d"]
	if a, unordered := parts["a"]; unordered {
		switch b := parts["b"]; {
		case order == DayFirst || order == "" && (a > 12 || a == b):
			d, m = a, b
		case order == MonthFirst || b > 12:
			m, d = a, b
		default:
			return "", Ambiguous
		}
	}
	if y < 70 {
		y += 2000
	} else if y < 100 {
		y += 1900
	}
	switch {
	case m < 1 || m > 12 || d >= 0 && time.Date(y, time.Month(m), d, 0, 0, 0, 0, time.UTC).Day() != d:
		return "", Impossible
	case d < 0:
		return fmt.Sprintf("%d-%02d", y, m), ""
	}
	return fmt.Sprintf("%d-%02d-%02d", y, m, d), ""
}

// Order tells which order the texts prove, as 28/03/2024 does. It is "" if they prove none or both.
func Order(texts []string) string {
	order := ""
	for _, text := range texts {
		if !strings.ContainsAny(text, "/-") {
			continue
		}
		dayFirst, monthFirst := Find(text, DayFirst), Find(text, MonthFirst)
		proven := order
		if dayFirst.ISO != "" && monthFirst.ISO == "" {
			proven = DayFirst
		} else if monthFirst.ISO != "" && dayFirst.ISO == "" {
			proven = MonthFirst
		}
		if order != "" && proven != order {
			return ""
		}
		order = proven
	}
	return order
}
