package retrocmd

import "github.com/waymark/waymark/internal/i18n"

const help i18n.Page = `Show where a coding agent repeated itself, flooded its context or was corrected.

Usage:
  retro [last | SESSION-ID | FILE | -] [flags]
  retro show [SESSION] FINDING-ID | SEQ | CALL-ID [--json]
  retro list [--all] [--json]
  retro project [FILE | FOLDER ...] [--since 30d] [--rules | --diff] [flags]

Sessions:
  (nothing)    the current session inside an agent, and last at a shell
  last         the newest session created in this directory, except the current one
  SESSION-ID   a session of any project; a unique prefix is enough
  FILE, -      a dsh, Claude Code, Codex, ATIF or neutral log, or messages: plain, gzip or zstd
  show         print the calls, errors and messages of a finding, or around a place
  list         print this directory's sessions, newest first
  project      what goes wrong in several sessions of this project, or of the logs named

Flags:
  --json             print the whole report as JSON
  --markdown         print the whole report as Markdown
  --html             print one self-contained page
  --rules            with project: print only the new lines for AGENTS.md
  --diff             with project: print a patch for the instruction files, for git apply
  --since WHEN       with project: only sessions begun since 2027-01-31, or in the last 36h, 7d, 4w
  --all              with list: read the first prompt of every session, not of the newest 100
  --export NAME.md   write the Markdown to .waymark/reports/NAME.md
  --lang en|zh       the language (default: the locale's)
  --config FILE      the settings (default: .waymark/config.yaml, if there is one)
  -h, --help         print this help

Examples:
  retro last
  retro show last R1-1
  retro 9b364d94 --export review.md
  retro session.jsonl.zstd --json | jq '.findings[].summary'

Archived sessions are never read. Exits 0 with or without findings, 2 on an error.
`
