package main

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"strconv"
	"strings"

	"almanac/internal/parallel"
)

const copies = 10

var (
	// Each pattern's second group is a number that differs from copy to copy.
	majorVersion = regexp.MustCompile(`(\bv)(\d+)(\.\d+\.\d)`)
	pullRequest  = regexp.MustCompile(`((?:[\s\[(]#|/pull/))(\d+)(\b)`)

	bullet = regexp.MustCompile(`^ ?[-*] `)
)

// timesTen returns ten variants of each file.
func (n notes) timesTen() notes {
	names := n.names()
	texts := make([]string, copies*len(names))
	parallel.For(len(texts), func(_, i int) { texts[i] = variant(n[names[i/copies]], i%copies) })
	many := notes{}
	for i, text := range texts {
		many[fmt.Sprintf("%s-%d.md", strings.TrimSuffix(names[i/copies], ".md"), i%copies)] = text
	}
	return many
}

// variant gives a changelog other versions, pull requests and words, so that
// none of its notes merges with another copy's. Notes that were equal stay equal.
func variant(text string, number int) string {
	text = add(majorVersion, text, 10*number)
	text = add(pullRequest, text, 1_000_000*number)
	var out strings.Builder
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "#") && !strings.Contains(line, "](#") { // neither a heading nor the contents
			line = reword(line, number)
		}
		out.WriteString(line)
	}
	return out.String()
}

func add(pattern *regexp.Regexp, text string, amount int) string {
	return pattern.ReplaceAllStringFunc(text, func(match string) string {
		parts := pattern.FindStringSubmatch(match)
		value, _ := strconv.Atoi(parts[2]) // it is digits
		return parts[1] + strconv.Itoa(value+amount) + parts[3]
	})
}

// reword changes a quarter of the vocabulary. A note also gets the copy's number, since it may have none of those words.
func reword(line string, number int) string {
	words := strings.Split(line, " ")
	for i, word := range words {
		isPlain := len(word) > 3 && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == ""
		if isPlain && (crc32.ChecksumIEEE([]byte(word))+uint32(number))%4 == 0 {
			words[i] += "z" + string(rune('a'+number))
		}
	}
	line = strings.Join(words, " ")
	if !bullet.MatchString(line) || strings.Contains(line, ": v") || strings.Contains(line, ": [v") { // a dependency differs by its versions
		return line
	}
	end := len(strings.TrimRight(line, "\r\n"))
	for _, trailer := range []string{" ([#", " (#"} {
		if at := strings.Index(line, trailer); at >= 0 {
			end = min(end, at)
		}
	}
	return line[:end] + " Batch " + strconv.Itoa(9000+number) + "." + line[end:]
}
