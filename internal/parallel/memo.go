package parallel

import "sync"

// Memo computes one value for each key, however many goroutines ask. The zero value is ready.
type Memo[K comparable, V any] struct{ values sync.Map }

// Get gives the key's value. The first call computes it, and the others wait for that.
func (m *Memo[K, V]) Get(key K, compute func() V) V {
	value, _ := m.Try(key, func() (V, error) { return compute(), nil })
	return value
}

// Try is Get for what can fail. The error is remembered too.
func (m *Memo[K, V]) Try(key K, compute func() (V, error)) (V, error) {
	get, known := m.values.Load(key)
	if !known {
		get, _ = m.values.LoadOrStore(key, sync.OnceValues(compute))
	}
	return get.(func() (V, error))()
}
