package dialog

import "strconv"

// Calls pairs the results of one model response with its calls, where a harness
// leaves out their IDs or gives several the same one. The zero value is ready for use.
type Calls struct {
	total int
	// waiting lists each call of the response under every key by which a result may ask for it.
	waiting map[key][]*call
}

// A key has at most one field set. The zero key matches any call.
type key struct{ id, tool string }

type call struct {
	id       string
	answered bool
}

// Total returns the number of calls in all responses.
func (c *Calls) Total() int { return c.total }

// NextResponse forgets the calls so far. A result that names one can still answer it.
func (c *Calls) NextResponse() { c.waiting = nil }

// Add notes a call, and returns an ID that no other call of the response has.
func (c *Calls) Add(id, tool string) string {
	if c.waiting == nil {
		c.waiting = map[key][]*call{}
	}
	c.total++
	added := &call{id: id}
	if _, taken := c.waiting[key{id: id}]; taken || id == "" {
		added.id = id + "#" + strconv.Itoa(c.total)
	}
	for _, k := range [...]key{{id: id}, {tool: tool}, {}} {
		c.waiting[k] = append(c.waiting[k], added)
	}
	return added.id
}

// Answer returns the ID of the call that a result answers: the first unanswered one
// with that ID or, if the result has none, of that tool or, failing that too, of any.
// It returns id itself if there is no such call.
func (c *Calls) Answer(id, tool string) string {
	k := key{id: id}
	if _, called := c.waiting[key{tool: tool}]; called && id == "" {
		k = key{tool: tool}
	}
	for len(c.waiting[k]) > 0 {
		next := c.waiting[k][0]
		c.waiting[k] = c.waiting[k][1:]
		if !next.answered {
			next.answered = true
			return next.id
		}
	}
	return id
}
