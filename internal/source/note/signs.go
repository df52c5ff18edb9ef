package note

import (
	"strings"

	"almanac/internal/words"
)

// sign is an emoji with its code on GitHub and, for those of gitmoji and Kubebuilder, what it says of a note that it opens.
type sign struct{ code, emoji, meaning string }

var signs = []sign{
	{"warning", "⚠️", "action"}, {"boom", "💥", "action"}, {"sparkles", "✨", "feature"}, {"bug", "🐛", "fix"}, {"ambulance", "🚑", "fix"},
	{"book", "📖", "docs"}, {"memo", "📝", "docs"}, {"books", "📚", "docs"}, {"arrow_up", "⬆️", "dependency"}, {"seedling", "🌱", "other"},
	{"tada", "🎉", ""}, {"rocket", "🚀", ""}, {"fire", "🔥", ""}, {"zap", "⚡", ""}, {"art", "🎨", ""}, {"lock", "🔒", ""}, {"wrench", "🔧", ""},
	{"hammer", "🔨", ""}, {"recycle", "♻️", ""}, {"white_check_mark", "✅", ""}, {"heavy_check_mark", "✔️", ""}, {"x", "❌", ""},
	{"construction", "🚧", ""}, {"rotating_light", "🚨", ""}, {"lipstick", "💄", ""}, {"package", "📦", ""}, {"house", "🏠", ""},
	{"heart", "❤️", ""}, {"star", "⭐", ""}, {"+1", "👍", ""}, {"smile", "😄", ""}, {"pray", "🙏", ""}, {"clap", "👏", ""}, {"bulb", "💡", ""},
	{"running", "🏃", ""}, {"pencil2", "✏️", ""}, {"arrow_down", "⬇️", ""}, {"green_heart", "💚", ""}, {"bookmark", "🔖", ""},
	{"exclamation", "❗", ""}, {"information_source", "ℹ️", ""}, {"gear", "⚙️", ""}, {"globe_with_meridians", "🌐", ""},
}

// withEmoji replaces the codes, such as ":tada:", that stand as words outside code.
func withEmoji(markdown string) string {
	for at := 0; ; at++ {
		skipped := strings.IndexByte(markdown[at:], ':')
		if at += skipped; skipped < 0 {
			return markdown
		}
		if at > 0 && markdown[at-1] != ' ' {
			continue
		}
		rest := markdown[at+1:]
		end := words.Span(rest, func(c byte) bool { return words.IsAlphanumeric(c) || c == '_' || c == '+' })
		if !strings.HasPrefix(rest[end:], ":") || strings.HasPrefix(rest[end:], ":`") || len(markdown) > maxWithEmoji || strings.Count(markdown[:at], "`")%2 == 1 {
			continue
		}
		for _, s := range signs {
			if s.code == rest[:end] {
				markdown = markdown[:at] + s.emoji + rest[end+1:]
			}
		}
	}
}

// maxWithEmoji is the longest note whose codes are replaced, which keeps the cost of a hostile one low.
const maxWithEmoji = 10_000

// openingSign says what the emoji at the start of a text means.
func openingSign(text string) Meaning {
	if text != "" && text[0] >= 0x80 {
		for _, s := range signs {
			if strings.HasPrefix(text, strings.TrimSuffix(s.emoji, variationSelector)) {
				return named(s.meaning)
			}
		}
	}
	return Meaning{}
}

// variationSelector asks for the coloured form of the sign before it. People type signs with and without.
const variationSelector = "\ufe0f"
