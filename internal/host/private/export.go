package private

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Export writes a new report under .waymark/reports in cwd, and returns its path
// from there.
func Export(cwd, name string, report []byte) (string, error) {
	if err := CheckReportName(name); err != nil {
		return "", err
	} else if cwd == "" {
		return "", errors.New("there is no working directory to export to")
	}
	dir, err := OpenDir(cwd, ownFolder, "reports")
	if err != nil {
		return "", err
	}
	defer dir.Close()
	path := filepath.Join(ownFolder, "reports", name)
	if err := dir.IgnoreAll(); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	if err := dir.Create(name, report); errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("%s already exists: choose another name", path)
	} else if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return path, nil
}

// CheckReportName accepts a plain .md file name that is valid on every system.
func CheckReportName(name string) error {
	const maxNameBytes = 255
	odd := func(r rune) bool { return !unicode.IsPrint(r) || strings.ContainsRune(`/\:*?"<>|`, r) }
	isPlain := utf8.ValidString(name) && !strings.ContainsFunc(name, odd)
	switch {
	case !isPlain || !strings.HasSuffix(name, ".md") || strings.ContainsAny(name[:1], ".- "):
		return fmt.Errorf("cannot export to %q: give a plain name that ends in .md, such as review.md", name)
	case len(name) > maxNameBytes:
		return fmt.Errorf("cannot export: the name is longer than %d bytes", maxNameBytes)
	case isDevice(name):
		return fmt.Errorf("cannot export to %q: Windows reserves that name", name)
	}
	return nil
}

// isDevice reports whether Windows takes name for a device, whatever its extension.
func isDevice(name string) bool {
	stem, _, _ := strings.Cut(strings.ToUpper(name), ".")
	stem = strings.TrimRight(stem, " ")
	if strings.HasPrefix(stem, "COM") || strings.HasPrefix(stem, "LPT") {
		return utf8.RuneCountInString(stem) == 4 && strings.ContainsAny(stem[3:], "0123456789¹²³")
	}
	return slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"}, stem)
}
