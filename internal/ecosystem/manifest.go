package ecosystem

import "reflect"

// document is a decoded JSON or TOML file.
type document = map[string]any

// sameWithout reports whether two versions of a manifest are equal, once drop has removed a part of each.
// It is false if one of them cannot be decoded.
func sameWithout(decode func([]byte, any) error, before, after string, drop func(document)) bool {
	var old, now document
	if decode([]byte(before), &old) != nil || decode([]byte(after), &now) != nil {
		return false
	}
	drop(old)
	drop(now)
	return reflect.DeepEqual(old, now)
}
