package attempt

import "strings"

// withoutTemporary gives every temporary prefix the same name. The longest
// prefix wins, and one that ends in mid-name does not match.
func (j *Joiner) withoutTemporary(text string) string {
	for _, prefix := range j.temporary {
		text = withoutPrefix(text, prefix)
	}
	return text
}

func withoutPrefix(text, prefix string) string {
	before, after, found := strings.Cut(text, prefix)
	if !found {
		return text
	}
	var out strings.Builder
	for found {
		out.WriteString(before)
		startsInName := isAlnum(at(before, len(before)-1))
		endsInName := isAlnum(prefix[len(prefix)-1]) && isAlnum(at(after, 0))
		if startsInName || endsInName {
			out.WriteString(prefix)
		} else {
			out.WriteString("<tmp>")
		}
		before, after, found = strings.Cut(after, prefix)
	}
	out.WriteString(before)
	return out.String()
}

// withoutTemporaryFolders drops the generated name that follows /tmp/ and its
// like on other systems. A plain file there keeps its name.
func withoutTemporaryFolders(s string) string {
	for _, root := range [...]string{"/tmp/", "/T/", `\Temp\`, "/Temp/"} {
		// Slashes are common, so a rarer letter is looked for first.
		if !strings.Contains(s, root[max(strings.IndexByte(root, 'm'), 1):]) || !strings.Contains(s, root) {
			continue
		}
		parts := strings.Split(s, root)
		for i := 1; i < len(parts); i++ {
			parts[i] = withoutGeneratedName(parts[i])
		}
		s = strings.Join(parts, root)
	}
	return s
}

// withoutGeneratedName drops the name that starts s, unless it looks like a file that
// someone chose.
func withoutGeneratedName(s string) string {
	end := span(s, 0, isNameByte)
	name := s[:end]
	isFolder := at(s, end) == '/' || at(s, end) == '\\'
	isNumbered := nextDigit(name, 0) < end && !strings.Contains(name, ".")
	if isFolder || isNumbered || strings.HasPrefix(name, "tmp") {
		return s[end:]
	}
	return s
}
