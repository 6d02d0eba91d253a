// The mod for Claude Code. It adds /waymark, whose answer is shown and never sent to the model.

const PATIENCE = 120_000 // ms, as a project's logs can be large

export function register(on) {
  on('session.start', async ($, e, next) => {
    // It is not `immediate`: an answer that is given in mid-turn may go with the requests.
    await $.command.register({
      name: 'waymark',
      description: 'Review a session, or control the loop guard',
      argumentHint: 'retro | project | list | compaction | guard | help',
    })
    return next(e)
  })

  on('command.run', { command: 'waymark' }, async ($, e) => {
    return { text: fenced(await answer($, e.args)), isTextDisplayOnly: true }
  })
}

// An error is an answer too, so that it also stays out of the requests.
async function answer($, line) {
  try {
    const words = line.split(/\s+/).filter(Boolean)
    const chat = ['chat', '--host', 'claude-code', '--session', await $.session.id(), '--', ...words]
    const { stdout, stderr } = await $.process.run([`${$.plugin.root}/bin/waymark`, ...chat], { timeoutMs: PATIENCE })
    return (stdout + stderr).trimEnd()
  } catch (error) {
    return `Waymark did not answer: ${error?.message ?? error}`
  }
}

// The host draws an answer as Markdown, which would show __init__.py as a bold "init".
function fenced(text) {
  let fence = '```'
  while (text.includes(fence)) fence += '`'
  return `\n${fence}\n${text}\n${fence}`
}
