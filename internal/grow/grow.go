// Package grow appends to lists that may become long.
package grow

import "slices"

// Append is append, but doubles. Growing by a quarter, a long list leaves four times
// its size behind, and a process that lives for one turn pays for each fresh page.
func Append[T any](list []T, items ...T) []T {
	if len(list)+len(items) > cap(list) {
		list = slices.Grow(list, max(len(list), len(items)))
	}
	return append(list, items...)
}
