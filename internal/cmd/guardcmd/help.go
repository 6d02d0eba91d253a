package guardcmd

const helpEnglish = `Notice the loops of a coding agent, and put back the rules that it loses.

  guard install claude-code|codex [--mode MODE] [--print]
  guard uninstall claude-code|codex [--print]
  guard hook [--mode MODE]      what the host runs; the event is on standard input

For the current session, or else the latest in this folder (or --session ID):

  guard status [--json]
  guard mode off|observe|warn|block
  guard delivery model|user
  guard feedback ID helpful|unnecessary|uncertain, or guard feedback missed
  guard allow ID                let a denied call run once

  guard replay [last | SESSION-ID | FILE | -] [--json]

replay prints what the guard would have said in a session, with no budget. On
standard input it answers as events arrive, so it can serve as a sidecar.

  --mode MODE     off (the default) only audits compactions; observe counts loops;
                  warn gives notices; block also denies a call that keeps failing
  --print         show the settings instead of writing them
  --lang en|zh    default: the locale
  --config FILE   default: .waymark/config.yaml

Exit code: 0, or 2 on an error. The hook always exits with 0.
`

const helpChinese = `发现编程智能体陷入的循环，并补回它丢失的要求。

  guard install claude-code|codex [--mode 模式] [--print]
  guard uninstall claude-code|codex [--print]
  guard hook [--mode 模式]      由宿主运行，事件来自标准输入

以下命令作用于当前会话，否则是此目录下最近的会话（或用 --session ID 指定）：

  guard status [--json]
  guard mode off|observe|warn|block
  guard delivery model|user
  guard feedback ID helpful|unnecessary|uncertain，或 guard feedback missed
  guard allow ID                放行一次被拒绝的调用

  guard replay [last | 会话ID | 文件 | -] [--json]

replay 打印守卫在一个会话中本会给出的提醒，不受次数限制。从标准输入读取时，
事件一到就作答，因此可以作为 sidecar 使用。

  --mode 模式     off（默认）只审查压缩；observe 只统计循环；
                  warn 给出提醒；block 还会拒绝反复失败的调用
  --print         只显示设置，不写入
  --lang en|zh    默认跟随系统语言
  --config 文件   默认为 .waymark/config.yaml

退出码：正常为 0，出错为 2。钩子的退出码总是 0。
`
