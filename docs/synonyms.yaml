# What else the manual's search finds for a word.
atom: feed
color: colour
customize: theme
favicon: logo
license: licence
preview: serve
rss: feed
