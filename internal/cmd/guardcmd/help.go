package guardcmd

import "github.com/waymark/waymark/internal/i18n"

const help i18n.Page = `Notice the loops of a coding agent, and put back the rules that it loses.

  guard install claude-code|codex [--mode MODE] [--print]
  guard uninstall claude-code|codex [--print]
  guard hook [--mode MODE]      what the host runs; the event is on standard input

For the current session, or else the latest in this folder (or --session ID):

  guard status [--json]
  guard mode off|observe|warn|block [--default]
  guard delivery model|user [--default]
  guard feedback ID helpful|unnecessary|uncertain
  guard feedback missed
  guard allow ID                let a denied call run once

  guard replay [last | SESSION-ID | FILE | -] [--json]

replay prints what the guard would have said in a session, with no budget. On
standard input it answers as events arrive, so it can serve as a sidecar.

  --mode MODE     off (the default) only audits compactions; observe counts loops;
                  warn gives notices; block also denies a call that keeps failing
  --default       store the mode or the delivery for your later sessions
  --print         show the settings instead of writing them
  --plugin        with install --print: show the hooks of the host's plugin
  --lang en|zh    default: the locale
  --config FILE   default: .waymark/config.yaml

Exit code: 0, or 2 on an error. The hook always exits with 0.
`
