package config

import "almanac/internal/diag"

// LinkRule says how notes name the releases of another project. A bare name in the config stands for a rule with that project.
type LinkRule struct {
	To     string     `yaml:"to" short:"true" doc:"The project whose releases are named."`
	From   []string   `yaml:"from" doc:"The projects whose notes name them. By default, all others."`
	Names  []string   `yaml:"names" doc:"The words that stand before the version, in any letter case. By default, the project's name and title."`
	ByLine bool       `yaml:"by_line" doc:"Link 1.22.3 to the release 1.22 where the site has no release 1.22.3."`
	Topic  string     `yaml:"topic" doc:"The topic that shows, line by line, which versions the notes name."`
	Apart  []LinkPart `yaml:"apart" doc:"Parts of the project, such as a client library, whose versions are shown apart."`
	Pos    diag.Pos
}

// LinkPart is a part of a project that others update on its own.
type LinkPart struct {
	Title   string   `yaml:"title" doc:"The part's name, such as Client library."`
	Words   []string `yaml:"words" doc:"Words beside the project's name or the version that mean this part."`
	Modules []string `yaml:"modules" doc:"Modules in dependency lists that are this part."`
	Pos     diag.Pos
}
