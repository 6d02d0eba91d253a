package format

// A Recent is a map that forgets its oldest entries, so that a long log cannot
// fill the memory. The zero value is empty.
type Recent[K comparable, V any] struct{ young, old map[K]V }

// generation is the least number of entries that a Recent remembers. A map of this many
// is nearly full, and a few more would double its size.
const generation = 100_000

// firstSize spares an ordinary log the first few times that a map grows.
const firstSize = 100

// Put sets the value of key.
func (m *Recent[K, V]) Put(key K, value V) {
	if len(m.young) == generation {
		clear(m.old)
		m.old, m.young = m.young, m.old
	}
	if m.young == nil {
		m.young = make(map[K]V, firstSize)
	}
	m.young[key] = value
}

// Get returns the value of key, if it is remembered.
func (m *Recent[K, V]) Get(key K) (V, bool) {
	value, ok := m.young[key]
	if !ok {
		value, ok = m.old[key]
	}
	return value, ok
}

// Take is Get for an entry that is not needed again.
func (m *Recent[K, V]) Take(key K) (V, bool) {
	value, ok := m.Get(key)
	delete(m.young, key)
	delete(m.old, key)
	return value, ok
}
