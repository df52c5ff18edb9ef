package render

import "almanac/internal/model"

func writeHome(r *renderer) {
	r.write(Page{URL: model.HomeURL, Description: r.settings.Description, Template: "home.html"})
}
