# Builds the archives of a release into dist/. CONTRIBUTING.md has the steps.
version: 2
project_name: waymark

builds:
  - id: waymark
    main: ./examples/waymark
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X {{ .ModulePath }}/internal/host/version.Version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

  # Only the plugins have this. Windows on Arm runs it under emulation.
  - id: launcher
    main: ./examples/waymark/launcher
    goos: [windows]
    goarch: [amd64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

# The names have no version, so that releases/latest/download/NAME always works.
archives:
  - ids: [waymark]
    name_template: "waymark_{{ .Os }}_{{ .Arch }}"
    files: [LICENSE, README.md]
    format_overrides:
      - goos: windows
        formats: [zip]

checksum:
  name_template: checksums.txt

# A trial build is newer than the one before it, so that a host takes it as an update.
snapshot:
  version_template: "{{ incpatch .Version }}-dev.{{ .Timestamp }}"

changelog:
  disable: true

release:
  github: { owner: waymark, name: waymark }
  draft: true
  extra_files:
    - glob: examples/waymark/install/install.*
