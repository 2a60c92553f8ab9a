package text

import "strings"

// Nearest returns the candidate that word is most likely a misspelling of, or "" if none is close.
func Nearest(word string, candidates []string) string {
	best, bestDistance := "", max(2, len(word)/3)+1
	for _, candidate := range candidates {
		if candidate == word || abs(len(candidate)-len(word)) > bestDistance {
			continue
		}
		distance := editDistance(strings.ToLower(word), strings.ToLower(candidate))
		if distance >= len(word) {
			continue
		}
		if distance < bestDistance || distance == bestDistance && best != "" && candidate < best {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

func abs(n int) int { return max(n, -n) }

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// Misspelt returns the candidate that differs from word only in case, in one letter, or in the order of two.
func Misspelt(word string, candidates []string) string {
	nearest := Nearest(word, candidates)
	a, b := strings.ToLower(word), strings.ToLower(nearest)
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]; len(a) > 1 && !swapped || len(b) > 1 && !swapped {
		return ""
	}
	return nearest
}
