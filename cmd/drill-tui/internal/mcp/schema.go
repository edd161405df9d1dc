package mcp

import (
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

// schemaOf allows no null: lists are never that, and several hosts reject a property with two types.
func schemaOf[T any]() *jsonschema.Schema {
	schema, err := jsonschema.For[T](nil)
	if err != nil {
		panic(err) // a mistake in a type here, which any test meets
	}
	tighten(schema)
	if schema.Properties["jobId"] != nil { // while the work is pending, its result is not there
		schema.Required = []string{"gates", "next"}
	}
	return schema
}

func tighten(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	if types := slices.DeleteFunc(schema.Types, func(name string) bool { return name == "null" }); len(types) == 1 {
		schema.Type = types[0]
		schema.Types = nil
	}
	tighten(schema.Items)
	for _, property := range schema.Properties {
		tighten(property)
	}
}

// each is never nil.
func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// texts is never nil.
func texts[T ~string](items []T) []string {
	return each(items, func(item T) string { return string(item) })
}

// unlessFalse is for parameters that default to true.
func unlessFalse(flag *bool) bool { return flag == nil || *flag }
