package waymarkcmd

import "github.com/waymark/waymark/internal/i18n"

const help i18n.Page = `Review the sessions of a coding agent, notice its loops, and keep your rules through compaction.

  waymark retro [last | SESSION-ID | FILE]   where a session went wrong
  waymark retro project                      what goes wrong again and again
  waymark compaction [last | SESSION-ID]     which of your rules each compaction lost
  waymark guard COMMAND                      install and control the live guard
  waymark doctor [--json]                    whether each host runs Waymark, and what to do if not
  waymark completion bash|zsh|fish|powershell
  waymark --version

Each command has more under --help. The plugins also run waymark chat and waymark sidecar.
`

const completionHelp i18n.Page = `Print the script that completes waymark in a shell. A comment at its top says where it goes.

  waymark completion bash|zsh|fish|powershell
`
