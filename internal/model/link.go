package model

// SiteLinks is what crosslink adds to the site.
type SiteLinks struct{}

// ReleaseLinks is what crosslink adds to a release.
type ReleaseLinks struct{}

// TopicLinks is what crosslink adds to a topic.
type TopicLinks struct{}
