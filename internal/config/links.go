package config

// LinkRule says how notes name the releases of another project.
type LinkRule struct{}
