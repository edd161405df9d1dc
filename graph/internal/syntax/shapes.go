package syntax

import "strings"

// shape is how a well-known generic type relates to its arguments.
type shape uint8

const (
	opaque     shape = iota
	wrapper          // behaves as its argument
	container        // holds values of its first argument
	dictionary       // maps its first argument to its second
)

func shapeOf(lang Language, name string) shape {
	switch lang.Family() {
	case Rust:
		return rustShape(name)
	case Python:
		switch name {
		case "Optional", "Type", "type", "Final", "ClassVar", "Annotated", "Awaitable":
			return wrapper
		case "list", "List", "set", "Set", "frozenset", "Sequence", "Iterable", "Iterator", "Generator", "Collection", "deque":
			return container
		case "dict", "Dict", "Mapping", "MutableMapping", "defaultdict":
			return dictionary
		}
	case JavaScript:
		switch name {
		case "Promise", "Readonly", "Partial", "Required", "NonNullable", "Awaited":
			return wrapper
		case "Array", "ReadonlyArray", "Set", "Iterable":
			return container
		case "Map", "ReadonlyMap", "WeakMap", "Record":
			return dictionary
		}
	case Java:
		switch name {
		case "List", "ArrayList", "LinkedList", "Set", "HashSet", "Collection", "Iterable", "Iterator", "Queue", "Deque", "Optional", "Stream":
			return container
		case "Map", "HashMap", "TreeMap", "LinkedHashMap", "ConcurrentMap", "ConcurrentHashMap":
			return dictionary
		}
	case C:
		switch name {
		case "unique_ptr", "shared_ptr":
			return wrapper
		case "vector", "array", "deque", "span":
			return container
		}
	}
	return opaque
}

func rustShape(name string) shape {
	switch name {
	case "Box", "Arc", "Rc", "Pin", "Cow", "Ref", "RefMut", "LazyLock", "ManuallyDrop":
		return wrapper
	case "Option", "Vec", "VecDeque", "HashSet", "BTreeSet", "Mutex", "RwLock", "RefCell", "OnceLock", "Iterator", "IntoIterator":
		return container
	case "HashMap", "BTreeMap", "IndexMap":
		return dictionary
	}
	switch {
	case strings.HasSuffix(name, "Result"):
		return container
	case name == "MutexGuard" || name == "RwLockReadGuard" || name == "RwLockWriteGuard":
		return wrapper
	}
	return opaque
}
