// The dsh plugin. It forwards events to the Go sidecar and applies the answers.
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { PATIENCE, Sidecar } from './sidecar.js'

export const name = 'waymark'
export const inject = ['commands']

// In a release this is a launcher, which runs the build for this platform.
const PROGRAM = fileURLToPath(new URL(process.platform === 'win32' ? 'bin/waymark.exe' : 'bin/waymark', import.meta.url))
const COMMAND_PATIENCE = 60_000 // ms
const LOG_LAG = 250 // ms

// Stream chunks are most of the events, and the finished message repeats them.
const isWhole = (event) => event.type !== 'assistant/chunk'
const headerOf = (session) => ({ type: 'session', ...session.header })
const messageOf = (text) => ({
  id: randomUUID(),
  role: 'user',
  content: [{ type: 'text', text }],
  source: { kind: 'waymark', form: 'notice', summary: 'Waymark' },
})

export function apply(ctx, config) {
  const sidecar = new Sidecar(PROGRAM, config)
  const queues = new WeakMap()

  // A throw in a hook would fail the user's call or turn.
  async function safely(work) {
    try {
      return (await work()) ?? {}
    } catch (error) {
      sidecar.sayOnce(`${error?.message ?? error}. The agent carries on.`)
      return {}
    }
  }

  async function eventsOf(session) {
    return session.events ?? (await ctx.get('sessionQuery').readSession(session.header.id)).events
  }

  const flush = (session) => safely(() => ctx.get('sessions')?.flush?.(session) ?? sleep(LOG_LAG))

  async function exchange(session, request, seq) {
    const registry = ctx.get('workspaceRegistry') // headless has none
    if (registry) sidecar.setRegistry({ archived: registry.archivedSessionIds, listed: registry.list().flatMap((w) => w.sessionIds) })
    const header = headerOf(session)
    // The ledger gives a compaction's line, which only the saved log knows.
    if (request.event?.type === 'compaction/summary') await Promise.race([flush(session), sleep(LOG_LAG)])
    const reply = await sidecar.ask({ ...request, header })
    if (!reply.unknown) return reply
    const past = (await eventsOf(session)).filter((event) => isWhole(event) && !(event.seq >= seq))
    sidecar.tell({ op: 'open', header })
    for (const event of past) sidecar.tell({ op: 'past', header, event })
    return sidecar.ask({ ...request, header }, PATIENCE + past.length)
  }

  // A session's requests go one at a time, so each answer takes account of all before it.
  function ask(session, request) {
    const seq = request.event?.seq ?? session.seq
    const reply = Promise.resolve(queues.get(session)).then(() => safely(() => exchange(session, request, seq)))
    queues.set(session, reply)
    return reply
  }

  ctx.on('session/event', (session, event) => {
    safely(() => (isWhole(event) ? ask(session, { op: 'event', event }) : {}))
  })

  ctx.on('tools/pre-execute', async (exec, next) => {
    const { deny } = await safely(() => exec.agent && ask(exec.agent.session, { op: 'check', call: exec.callId }))
    return deny ? { kind: 'deny', reason: deny } : next()
  })

  ctx.on('agent/pre-step', async (step, next) => {
    const decision = await next() // a compaction between steps runs in here
    const { changed } = await safely(async () => {
      // A first step with no message makes no request, and a notice must not cause one.
      if (decision.kind !== 'enter' || (step.step === 1 && decision.messages.length === 0)) return {}
      const { stop, notice } = await ask(step.agent.session, { op: 'step', sources: step.messages.map((m) => m.source) })
      if (stop) return { changed: { kind: 'reject' } }
      if (!notice) return {}
      // It goes first, so that what the user has just said has the last word.
      return { changed: { ...decision, messages: [messageOf(notice), ...decision.messages] } }
    })
    return changed ?? decision
  })

  // After an overflow dsh compacts and retries with no new step, but from the log as it then is.
  async function beforeRetry({ agent }, next) {
    const action = await next() // the compaction runs in here
    await safely(async () => {
      if (action?.kind !== 'retry' || !agent.session.append) return
      const { notice } = await ask(agent.session, { op: 'retry' })
      if (notice) agent.session.append('user/message', messageOf(notice), { surfaceOp: 'append' })
    })
    return action
  }
  // It goes first, as the listener that compacts does not call those after it.
  ctx.on('agent/request-error', beforeRetry, { prepend: true })

  // The summarizer's messages are a list of its own, which is neither logged nor shown to the agent.
  async function* briefed(options, next) {
    await safely(async () => {
      const session = ctx.get('sessions')?.get(options.sessionId)
      const { brief } = session ? await ask(session, { op: 'brief' }) : {}
      if (brief) options.messages.splice(-1, 0, messageOf(brief)) // the last one asks for the summary
    })
    yield* await next()
  }
  ctx.on('llm/stream', (options, next) => (options.purpose === 'compaction' ? briefed(options, next) : next()))

  async function handler({ agent, rawInput }) {
    await flush(agent.session)
    const { text, failed } = await safely(async () => {
      // The command itself stays out of the queue, where a long report would hold up the agent.
      await ask(agent.session, { op: 'sync' })
      const request = { op: 'command', header: headerOf(agent.session), line: rawInput }
      const reply = await sidecar.ask(request, COMMAND_PATIENCE)
      if (!reply.history) return reply
      const events = (await eventsOf(agent.session)).filter(isWhole)
      return sidecar.ask({ ...request, events }, COMMAND_PATIENCE)
    })
    if (!text) return { kind: 'error', text: 'Waymark did not answer. The console of dsh says why.' }
    return { kind: failed ? 'error' : 'success', text }
  }

  safely(() => {
    ctx.effect(() => () => sidecar.stop())
    ctx.commands.register({ name, description: 'Review a session, or control the loop guard', input: { hint: 'retro | project | list | compaction | guard | help' }, handler })
    sidecar.start()
  })
}
