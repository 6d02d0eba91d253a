//go:build hosts

package e2e

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
)

// roundTrips takes the shim's client, the sidecar and a number of tool calls. Each
// call is the four requests of a step in block mode, with 2 kB of output.
const roundTrips = `
const [, client, program, calls] = process.argv
const sidecar = new (await import(client)).Sidecar(program, { mode: 'block' })
const header = { type: 'session', version: 0, id: 's', createdAt: 1, cwd: process.cwd() }
await sidecar.ask({ op: 'open', header })
const times = []
for (let step = 1; step <= calls; step++) {
  const callId = 'c' + step, at = { turn: 1, step, callId }
  for (const request of [
    { op: 'step' },
    { op: 'event', event: { type: 'tool/call', seq: 2 * step, data: { ...at, name: 'bash', arguments: JSON.stringify({ command: 'go test ./p' + step }) } } },
    { op: 'check', call: callId },
    { op: 'event', event: { type: 'tool/result', seq: 2 * step + 1, data: { ...at, content: [{ type: 'text', text: ('ok example/p' + step + ' 0.1s\n').repeat(100) }] } } },
  ]) {
    const start = performance.now(), reply = await sidecar.ask({ ...request, header })
    times.push(performance.now() - start)
    if (!reply.id || reply.failed || reply.unknown) throw new Error(JSON.stringify(reply))
  }
}
times.sort((a, b) => a - b)
console.log(times.reduce((a, b) => a + b) / times.length, times[times.length >> 1], times[Math.floor(times.length * 0.99)])
`

func BenchmarkDshRoundTrip(b *testing.B) {
	client, err := filepath.Abs("../../../examples/dsh/sidecar.js")
	if err != nil {
		b.Fatal(err)
	}
	cmd := exec.Command(filepath.Join(hostsDir, "node", "bin", "node"), "--input-type=module", "-e", roundTrips, client, filepath.Join(builtDir, "waymark"), strconv.Itoa(b.N))
	cmd.Dir = b.TempDir()
	cmd.Env = []string{"HOME=" + cmd.Dir}
	out, err := cmd.Output()
	if err != nil {
		b.Fatal(err)
	}
	var mean, median, p99 float64
	if _, err := fmt.Sscan(string(out), &mean, &median, &p99); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(mean, "mean-ms")
	b.ReportMetric(median, "median-ms")
	b.ReportMetric(p99, "p99-ms")
}
