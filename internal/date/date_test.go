package date

import (
	"testing"
	"time"
)

func TestFind(t *testing.T) {
	for text, want := range map[string]string{
		"2024-03-28": "2024-03-28", "(2020-8-4)": "2020-08-04", "- 2024/03/28": "2024-03-28", "2024.03.28": "2024-03-28",
		"2024-03-28T10:00:00Z": "2024-03-28", "20240328": "2024-03-28", "2024年3月28日": "2024-03-28", "28.03.2024": "2024-03-28",
		"28 Mar 2024": "2024-03-28", "28th of March, 2024": "2024-03-28", "MARCH 28TH, 2024": "2024-03-28", "Sept. 3 2024": "2024-09-03",
		"Thu, 28 Mar 2024": "2024-03-28", "28-Mar-2024": "2024-03-28", "2024-Mar-28": "2024-03-28", "28. März 2024": "2024-03-28",
		"28/03/2024": "2024-03-28", "3/28/24": "2024-03-28", "4/4/2024": "2024-04-04", "(2021-06)": "2021-06", "June 2021": "2021-06",
		"03/04/2024": string(Ambiguous), "2023-02-29": string(Impossible), "2024-13-01": string(Impossible),
		"2023-06-??": "", "(2021-TBD)": "", "1.2024.3": "", "Version 2024": "",
	} {
		if found := Find(text, ""); found.ISO+string(found.Problem) != want {
			t.Errorf("%q gives %+v, want %q", text, found, want)
		}
	}
}

func TestOrder(t *testing.T) {
	for want, texts := range map[string][]string{DayFirst: {"03/04/2024", "28/03/2024"}, MonthFirst: {"3/28/2024", "2024-01-02"}, "": {"28/03/2024", "03/28/2024"}} {
		if got := Order(texts); got != want {
			t.Errorf("%v gives %q, want %q", texts, got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("1.2 (28 Mar 2024)")
	f.Fuzz(func(t *testing.T, text string) {
		found := Find(text, DayFirst)
		if _, err := time.Parse(time.DateOnly[:len(found.ISO)], found.ISO); err != nil || found.End > len(text) {
			t.Errorf("%q gives %+v", text, found)
		}
	})
}
