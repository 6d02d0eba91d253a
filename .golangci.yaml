version: "2"
run:
  build-tags: [hosts, browser]
linters:
  default: standard
  enable: [errorlint, exhaustive, gocritic, misspell, nolintlint, revive, unconvert, unparam]
  settings:
    errcheck:
      # A bufio.Writer keeps its first error for Flush.
      exclude-functions: [(*bufio.Writer).Write, (*bufio.Writer).WriteByte, (*bufio.Writer).WriteString]
    exhaustive:
      default-signifies-exhaustive: true
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
