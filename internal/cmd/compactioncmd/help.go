package compactioncmd

import "github.com/waymark/waymark/internal/i18n"

const help i18n.Page = `Show which of the user's instructions each compaction kept or lost.

  compaction [last | SESSION-ID | FILE | -] [flags]
  compaction project | LOG-OR-FOLDER... [flags]

Several logs, or all of this project's, end with the rules that are lost most often.

  --json          one line for every constraint at every compaction
  --all           also check what is only possibly a standing instruction,
                  and the rules of skills and instruction files
  --pin TEXT      also require this, word for word; may be repeated
  --coverage X    the share of a constraint's words that a passage needs (0.6)
  --ledger FILE   append the sure ones that were not kept to this file
  --lang en|zh    default: the locale
  --config FILE   default: .waymark/config.yaml

Exit code: 0 if nothing sure is lost, 1 if something is, 2 on an error or a damaged log.

  compaction last --pin "Never force-push to main"
`
