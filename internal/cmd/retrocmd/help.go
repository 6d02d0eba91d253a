package retrocmd

const helpEnglish = `Show where a coding agent repeated itself, flooded its context or was corrected.

Usage:
  retro [last | SESSION-ID | FILE | -] [flags]
  retro list [--json]
  retro project [FILE | FOLDER ...] [--since 30d] [--rules] [flags]

Sessions:
  (nothing)    the current session inside an agent, and last at a shell
  last         the newest session created in this directory, except the current one
  SESSION-ID   a session of any project; a unique prefix is enough
  FILE, -      a dsh, Claude Code, Codex or neutral log: plain, gzip or zstd
  list         print this directory's sessions, newest first
  project      what goes wrong in several sessions of this project, or of the logs named

Flags:
  --json             print the whole report as JSON
  --markdown         print the whole report as Markdown
  --html             print one self-contained page
  --rules            with project: print only the new lines for AGENTS.md
  --since DURATION   with project: only sessions begun in the last 36h, 7d, 4w, ...
  --export NAME.md   write the Markdown to .waymark/reports/NAME.md
  --lang en|zh       the language (default: the locale's)
  --config FILE      the settings (default: .waymark/config.yaml, if there is one)
  -h, --help         print this help

Examples:
  retro last
  retro 9b364d94 --export review.md
  retro session.jsonl.zstd --json | jq '.findings[].summary'

Archived sessions are never read. Exits 0 with or without findings, 2 on an error.
`

const helpChinese = `找出编码代理在哪里重复劳动、塞满上下文或被用户纠正。

用法：
  retro [last | SESSION-ID | FILE | -] [选项]
  retro list [--json]
  retro project [FILE | FOLDER ...] [--since 30d] [--rules] [选项]

会话：
  （不填）     在代理内为当前会话，在终端中为 last
  last         本目录中最近创建的会话，不含当前会话
  SESSION-ID   任意项目的会话，可只写唯一的前缀
  FILE, -      dsh、Claude Code、Codex 或中立格式的日志：纯文本、gzip 或 zstd
  list         列出本目录的会话，最新的在前
  project      本项目（或指定日志）的多个会话中反复出现的问题

选项：
  --json             以 JSON 输出完整报告
  --markdown         以 Markdown 输出完整报告
  --html             输出一个独立的网页
  --rules            用于 project：只输出可加入 AGENTS.md 的新规则
  --since 时长       用于 project：只看最近 36h、7d、4w 等之内开始的会话
  --export NAME.md   将 Markdown 写入 .waymark/reports/NAME.md
  --lang en|zh       语言（默认跟随区域设置）
  --config FILE      配置文件（默认为 .waymark/config.yaml，可以没有）
  -h, --help         显示本帮助

示例：
  retro last
  retro 9b364d94 --export review.md
  retro session.jsonl.zstd --json | jq '.findings[].summary'

不会读取已归档的会话。无论有无发现，退出码都是 0；出错时为 2。
`
