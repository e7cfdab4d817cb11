package puzzles

import (
	"fmt"
	"strings"
)

// parseName finds name among the known ones, or lists them in its error.
func parseName[T ~string](kind, name string, known []T) (T, error) {
	for _, k := range known {
		if string(k) == name {
			return k, nil
		}
	}
	names := make([]string, len(known))
	for i, k := range known {
		names[i] = string(k)
	}
	return "", fmt.Errorf("unknown %s %.40q: want %s", kind, name, listNames(names, "or"))
}

// listNames gives "a, b or c", with that conjunction.
func listNames(names []string, conjunction string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
}
