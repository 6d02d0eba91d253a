// The dsh plugin. It forwards events to the Go sidecar and applies the answers.
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { PATIENCE, Sidecar } from './sidecar.js'

export const name = 'waymark'
export const inject = ['commands']

const PROGRAM = fileURLToPath(new URL(`bin/waymark-sidecar${process.platform === 'win32' ? '.exe' : ''}`, import.meta.url))
const COMMAND_PATIENCE = 60_000 // ms
const LOG_LAG = 250 // ms

// Stream chunks are most of the events, and the finished message repeats them.
const isWhole = (event) => event.type !== 'assistant/chunk'
const headerOf = (session) => ({ type: 'session', ...session.header })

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

  async function exchange(session, request, seq) {
    const registry = ctx.get('workspaceRegistry') // headless has none
    if (registry) sidecar.setRegistry({ archived: registry.archivedSessionIds, listed: registry.list().flatMap((w) => w.sessionIds) })
    const header = headerOf(session)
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
      const source = { kind: 'waymark', form: 'notice', summary: 'Waymark' }
      const message = { id: randomUUID(), role: 'user', content: [{ type: 'text', text: notice }], source }
      // It goes first, so that what the user has just said has the last word.
      return { changed: { ...decision, messages: [message, ...decision.messages] } }
    })
    return changed ?? decision
  })

  async function handler({ agent, rawInput }) {
    await safely(() => ctx.get('sessions')?.flush?.(agent.session) ?? sleep(LOG_LAG))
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
    ctx.commands.register({ name, description: 'Review a session, or control the loop guard', input: { hint: 'retro | guard | help' }, handler })
    sidecar.start()
  })
}
