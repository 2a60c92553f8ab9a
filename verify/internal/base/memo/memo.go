// Package memo computes a value once a key, however many goroutines ask.
package memo

import "sync"

// Map holds the values. Its zero value is ready.
type Map[Key comparable, Value any] struct {
	cells sync.Map
}

type cell[Value any] struct {
	once  sync.Once
	value Value
}

// Get returns the value for key. The first caller computes it, and the others wait.
func (m *Map[Key, Value]) Get(key Key, compute func() Value) Value {
	stored, ok := m.cells.Load(key)
	if !ok {
		stored, _ = m.cells.LoadOrStore(key, &cell[Value]{})
	}
	entry := stored.(*cell[Value])
	entry.once.Do(func() { entry.value = compute() })
	return entry.value
}

// Adopt takes over the values of another map that keep accepts. Neither map may be in use.
func (m *Map[Key, Value]) Adopt(other *Map[Key, Value], keep func(Value) bool) {
	other.cells.Range(func(key, stored any) bool {
		if keep(stored.(*cell[Value]).value) {
			m.cells.Store(key, stored)
		}
		return true
	})
}
