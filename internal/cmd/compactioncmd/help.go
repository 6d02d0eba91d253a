package compactioncmd

const helpEnglish = `Show which of the user's instructions each compaction kept or lost.

  compaction [last | SESSION-ID | FILE | -] [flags]

  --json          one line for every constraint at every compaction
  --all           also check what is only possibly a standing instruction
  --pin TEXT      also require this, word for word; may be repeated
  --coverage X    the share of a constraint's words that a passage needs (0.6)
  --ledger FILE   append the sure ones that were not kept to this file
  --lang en|zh    default: the locale
  --config FILE   default: .waymark/config.yaml

Exit code: 0 if nothing sure is lost, 1 if something is, 2 on an error or a damaged log.

  compaction last --pin "Never force-push to main"
`

const helpChinese = `查看每次压缩保留或丢失了用户的哪些要求。

  compaction [last | 会话ID | 文件 | -] [选项]

  --json          每次压缩的每条约束各输出一行
  --all           同时核对只是“可能”属于长期要求的话
  --pin 文本      另外要求这句话原样保留，可重复
  --coverage X    一段话需要包含约束中多少比例的词（0.6）
  --ledger 文件   把没有保留的确定约束追加到此文件
  --lang en|zh    默认跟随系统语言
  --config 文件   默认为 .waymark/config.yaml

退出码：没有丢失确定的约束为 0，有丢失为 1，出错或日志损坏为 2。

  compaction last --pin "不要强推 main"
`
