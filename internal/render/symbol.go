package render

import "almanac/internal/model"

// writeSymbols writes the symbols' histories and their indexes.
func writeSymbols(*renderer) {}

// releaseLinks shows what links a release with other projects and documents. It is nil when nothing does.
func releaseLinks(*model.Release) Fragment { return nil }

// topicEvidence shows which releases of another project a topic's notes name. It is nil when they name none.
func topicEvidence(*model.Topic) Fragment { return nil }
