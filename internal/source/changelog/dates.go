package changelog

import (
	"slices"
	"strings"

	"almanac/internal/date"
	"almanac/internal/source"
	"almanac/internal/source/note"
	"almanac/internal/words"
)

// dateWords may stand beside a date on the line that gives a release's date.
var dateWords = strings.Fields(`released release date on published at was this version of
	monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun 发布日期 发布时间`)

// dateBelow looks for a release's date just below its heading, as in "_Released 28 March 2024_".
// A line that says nothing else is taken out of the blocks.
func (d *document) dateBelow(blocks []block) (string, []block, []source.Skip) {
	for i, b := range blocks[:min(2, len(blocks))] {
		line := d.lines[b.start]
		if b.kind == code || b.kind == table || len(line) > 300 {
			break
		}
		text := note.PlainTitle(line)
		found := date.Find(text, d.dateOrder)
		before := words.Plain(text[:found.Start])
		if found.End == 0 || slices.ContainsFunc(before, isNoDateWord) {
			if b.kind != paragraph {
				break
			}
			continue
		}
		d.warnOfDate(b.start, found.Problem)
		if found.ISO == "" || slices.ContainsFunc(words.Plain(text[found.End:]), isNoDateWord) {
			if len(before) == 0 && b.kind != paragraph {
				break
			}
			return found.ISO, blocks, nil
		}
		blocks = slices.Clone(blocks)
		if blocks[i].start++; blocks[i].start == b.end || b.kind == heading {
			blocks = slices.Delete(blocks, i, i+1)
		} else {
			blocks[i].kind = paragraph
		}
		return found.ISO, blocks, []source.Skip{{First: b.start + 1, Last: b.start + 1, Rule: skipDate}}
	}
	return "", blocks, nil
}

func (d *document) warnOfDate(index int, problem date.Problem) {
	switch problem {
	case date.Ambiguous:
		d.File.Log.Warn(d.pos(index), string(problem), "the date could have its day or its month first, so the release has none",
			"write it like 2024-03-28, or set the project's date_order in the config")
	case date.Impossible:
		d.File.Log.Warn(d.pos(index), string(problem), "the calendar has no such day, so the release has no date", "correct it")
	}
}

// saysUnreleased reports whether the line that would give a release's date says that there is none yet.
func saysUnreleased(text string) bool {
	if len(text) > 40 || !unreleased.Matches(note.PlainTitle(text)) {
		return false
	}
	return !slices.ContainsFunc(words.Plain(unreleased.Replace(note.PlainTitle(text), "")), isNoDateWord)
}

func isNoDateWord(word string) bool { return !slices.Contains(dateWords, word) }

// provenDateOrder is the order of day and month that the dates in and below the headings allow, or "".
func (d *document) provenDateOrder(headings []releaseHeading) string {
	var texts []string
	for _, h := range headings {
		if h.date != "" && strings.Contains(d.blocks[h.block].title, h.date) {
			continue
		}
		texts = append(texts, note.PlainTitle(d.blocks[h.block].title))
		if next := h.block + 1; next < len(d.blocks) && len(d.lines[d.blocks[next].start]) < 40 {
			texts = append(texts, d.lines[d.blocks[next].start])
		}
	}
	return date.Order(texts)
}
