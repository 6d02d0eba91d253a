version: "2"
run:
  build-tags: [hosts, browser]
linters:
  default: standard
  enable: [errorlint, exhaustive, gocritic, misspell, nolintlint, revive, unconvert, unparam]
  settings:
    exhaustive:
      default-signifies-exhaustive: true
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
