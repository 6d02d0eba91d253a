package doctorcmd

import (
	"strings"

	"github.com/waymark/waymark/internal/host/doctor"
	"github.com/waymark/waymark/internal/host/lastrun"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/redact"
)

func stateText(state doctor.State, l i18n.Language) string {
	return l.Text(map[doctor.State]i18n.Message{
		doctor.Live:        "live",
		doctor.Ready:       "ready, but it has not run yet",
		doctor.Missing:     "not installed",
		doctor.NotApproved: "not approved",
		doctor.TurnedOff:   "turned off",
		doctor.ProgramGone: "its program has gone",
		doctor.Broken:      "its settings are wrong",
	}[state])
}

func describe(report doctor.Report, l i18n.Language) string {
	lines := append([]string{"waymark " + report.Version}, report.Problems...)
	for _, host := range report.Hosts {
		lines = append(lines, "", l.Sprintf("%s: %s", host.Name, stateText(host.State, l)))
		lines = append(lines, "  "+l.Sprintf("Logs: %s in %s", i18n.Number(host.Logs), host.Home))
		for _, installed := range host.Installations {
			lines = append(lines, "  "+describeInstallation(installed, l), "    "+installed.Path)
			lines = append(lines, steps(installed.Next, "    ", l)...)
		}
		lines = append(lines, steps(host.Next, "  ", l)...)
	}
	var text strings.Builder
	for _, line := range lines {
		words := strings.TrimLeft(line, " ")
		text.WriteString(line[:len(line)-len(words)] + redact.Line(words) + "\n")
	}
	return text.String()
}

func describeInstallation(in doctor.Installation, l i18n.Language) string {
	facts := []string{stateText(in.State, l)}
	if in.Approved != nil && *in.Approved {
		facts = append(facts, l.Text("approved"))
	}
	if in.Version != "" {
		facts = append(facts, l.Sprintf("version %s", in.Version))
	}
	facts = append(facts, l.Sprintf("mode %s", in.Mode))
	if !in.LastRun.IsZero() {
		facts = append(facts, l.Sprintf("last ran %s", in.LastRun.Format("2006-01-02 15:04")))
	}
	if in.Kind == lastrun.Plugin {
		return l.Sprintf("Plugin: %s", strings.Join(facts, " · "))
	}
	return l.Sprintf("Hook: %s", strings.Join(facts, " · "))
}

func steps(next []string, indent string, l i18n.Language) (lines []string) {
	for _, step := range next {
		lines = append(lines, indent+l.Sprintf("Next: %s", step))
	}
	return lines
}
