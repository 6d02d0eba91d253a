package guardcmd

const helpEnglish = `Notice the loops of a coding agent.

  guard replay [last | SESSION-ID | FILE | -] [--json]

replay prints what the guard would have said in a session, with no budget. On
standard input it answers as events arrive, so it can serve as a sidecar.

  --json          one object a notice: rule, seq, text, evidence
  --lang en|zh    default: the locale
  --config FILE   default: .waymark/config.yaml

Exit code: 0 with or without notices, 2 on an error.
`

const helpChinese = `发现编程智能体陷入的循环。

  guard replay [last | 会话ID | 文件 | -] [--json]

replay 打印守卫在一个会话中本会给出的提醒，不受次数限制。从标准输入读取时，
事件一到就作答，因此可以作为 sidecar 使用。

  --json          每条提醒一个对象：rule、seq、text、evidence
  --lang en|zh    默认跟随系统语言
  --config 文件   默认为 .waymark/config.yaml

退出码：无论有无提醒都是 0，出错时为 2。
`
