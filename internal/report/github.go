package report

import (
	"fmt"
	"strings"

	"github.com/destructlint/destructlint/internal/site"
)

const annotationLimit = 4000 // characters; GitHub cuts a message at 4,096

// annotations writes GitHub's workflow commands, one line for each finding.
func annotations(all []finding, r *site.Report, counts string, o Options) *page {
	o.Color = false
	p := &page{Options: o}
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, f := range all {
		var properties []string
		lines := f.paragraphs()
		if f.file != "" {
			file := o.fromRoot(f.file)
			properties = append(properties, "file="+printable(property.Replace(file)), fmt.Sprintf("line=%d", max(f.line, 1)))
			// The job's log shows the message alone.
			lines[0] = fmt.Sprintf("%s:%d: %s: %s", printable(file), max(f.line, 1), printable(f.code), lines[0])
		}
		if f.site != nil {
			start, end := columns(f.site)
			properties = append(properties, fmt.Sprintf("col=%d,endColumn=%d", start, end))
		}
		properties = append(properties, "title="+property.Replace("destructlint "+printable(f.code)))
		p.linef("::%s %s::%s", annotationLevel(f.level), strings.Join(properties, ","),
			data.Replace(clip(strings.Join(lines, "\n"), annotationLimit)))
	}
	p.summary(r)
	p.linef("%s", counts)
	return p
}

func annotationLevel(l level) string {
	switch l {
	case levelNote:
		return "notice"
	case levelWarning:
		return "warning"
	}
	return "error"
}
