// The Go process: starting it, asking it, and outliving it.
import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'

const MAX_STARTS = 4
const MAX_REQUEST = 16 << 20 // characters, so that the bytes fit the sidecar's longest line
const MAX_REMEMBERED = 256
export const PATIENCE = 2000 // ms

export class Sidecar {
  #program
  #config
  #child
  #registry
  #starts = 0
  #lastID = 0
  #waiting = new Map()
  #said = new Set()

  constructor(program, config) {
    this.#program = program
    this.#config = config
  }

  // Prints to standard error, as headless dsh keeps standard output for the answer.
  say(text) {
    console.error(`[waymark] ${text}`)
  }

  sayOnce(text) {
    if (this.#said.has(text)) return
    if (this.#said.size === MAX_REMEMBERED) this.#said.clear()
    this.#said.add(text)
    this.say(text)
  }

  // Reports whether there is a process, starting one if it may.
  start() {
    if (this.#child || this.#starts >= MAX_STARTS) return Boolean(this.#child)
    this.#starts++
    const child = (this.#child = spawn(this.#program, ['sidecar'], { stdio: ['pipe', 'pipe', 'ignore'], windowsHide: true }))
    child.on('error', (error) => this.#lose(child, `cannot run (${error.code})`))
    child.on('exit', (code, signal) => this.#lose(child, `ended (${signal ?? code})`))
    child.stdin.on('error', () => {}) // the exit says why
    createInterface({ input: child.stdout }).on('line', (line) => this.#receive(child, line)).on('error', () => {})
    for (const handle of [child, child.stdin, child.stdout]) handle.unref?.()
    this.#registry = undefined
    this.tell({ op: 'start', config: this.#config ?? {} })
    return true
  }

  stop() {
    this.#starts = MAX_STARTS
    this.#release()?.kill('SIGKILL')
  }

  // Passes on the workspace registry if this process has not seen it as it is now.
  setRegistry(registry) {
    const text = JSON.stringify(registry)
    if (!this.start() || text === this.#registry) return
    this.#registry = text
    this.tell({ op: 'registry', ...registry })
  }

  // Sends a request that needs no reply, and reports whether it went out.
  tell(request) {
    const line = JSON.stringify(request)
    if (!this.#child || line.length > MAX_REQUEST) return false
    this.#child.stdin.write(line + '\n')
    return true
  }

  // Resolves to the reply, or to {} if there is none in time.
  ask(request, patience = PATIENCE) {
    return new Promise((resolve) => {
      const id = ++this.#lastID
      if (!this.start() || !this.tell({ id, ...request })) return resolve({})
      const child = this.#child
      // If it was dsh that stalled, the reply is read before the immediate runs.
      const timer = setTimeout(() => setImmediate(() => this.#waiting.has(id) && this.#lose(child, 'did not answer')), patience)
      this.#waiting.set(id, (reply) => {
        clearTimeout(timer)
        this.#waiting.delete(id)
        resolve(reply)
      })
    })
  }

  #receive(child, line) {
    if (child !== this.#child) return
    try {
      const reply = JSON.parse(line)
      if (reply.console && (reply.failed || !reply.id)) this.sayOnce(reply.console)
      else if (reply.console) this.say(reply.console)
      this.#waiting.get(reply.id)?.(reply)
    } catch {
      this.#lose(child, 'sent something unreadable')
    }
  }

  #lose(child, why) {
    if (child !== this.#child) return
    this.#release().kill('SIGKILL')
    if (this.#starts === 1) this.say(`the sidecar ${why}. The agent carries on; the guard restarts with the configured mode and delivery.`)
    if (this.#starts === MAX_STARTS) this.say(`the sidecar ${why} again. Waymark is off until dsh restarts.`)
  }

  #release() {
    const child = this.#child
    this.#child = undefined
    for (const settle of this.#waiting.values()) settle({})
    return child
  }
}
