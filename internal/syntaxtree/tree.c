// Parses a file and flattens its tree in one call, because a cgo call for each
// node costs four times as much as the parse.

#include "tree.h"

#include <stdlib.h>
#include <string.h>

// The tree-sitter runtime is linked in by its Go module, whose headers cgo
// cannot include from here. These declarations follow the version in go.mod,
// and TestTreeSitterVersion fails when that changes.
typedef struct TSParser TSParser;
typedef struct TSTree TSTree;
typedef struct { uint32_t row, column; } TSPoint;
typedef struct { uint32_t context[4]; const void *id; const TSTree *tree; } TSNode;
typedef struct { const void *tree; const void *id; uint32_t context[3]; } TSTreeCursor;

TSParser *ts_parser_new(void);
void ts_parser_delete(TSParser *);
bool ts_parser_set_language(TSParser *, const TSLanguage *);
void ts_parser_set_timeout_micros(TSParser *, uint64_t);
TSTree *ts_parser_parse_string(TSParser *, const TSTree *, const char *, uint32_t);
void ts_tree_delete(TSTree *);
TSNode ts_tree_root_node(const TSTree *);
const char *ts_node_type(TSNode);
uint16_t ts_node_symbol(TSNode);
bool ts_node_is_named(TSNode);
bool ts_node_is_extra(TSNode);
bool ts_node_has_error(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
uint32_t ts_node_named_child_count(TSNode);
uint32_t ts_node_descendant_count(TSNode);
TSPoint ts_node_start_point(TSNode);
TSPoint ts_node_end_point(TSNode);
TSTreeCursor ts_tree_cursor_new(TSNode);
void ts_tree_cursor_delete(TSTreeCursor *);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);

// Deeper nodes are left out, which bounds every recursion over the tree.
enum { max_depth = 400 };

typedef struct {
	TSTreeCursor cursor;
	flat_node *nodes;
	uint32_t count, capacity;
	bool all_nodes;
} flattener;

static void flatten(flattener *f, int depth) {
	TSNode node = ts_tree_cursor_current_node(&f->cursor);
	if (f->count == f->capacity) return;
	bool named = ts_node_is_named(node);
	bool comment = named && ts_node_is_extra(node) && strstr(ts_node_type(node), "comment");
	if (!f->all_nodes && (!named || comment)) return;

	flat_node *out = &f->nodes[f->count++];
	TSPoint end = ts_node_end_point(node);
	out->symbol = ts_node_symbol(node);
	out->field = ts_tree_cursor_current_field_id(&f->cursor);
	out->named = named;
	out->comment = comment;
	out->has_error = ts_node_has_error(node);
	out->start = ts_node_start_byte(node);
	out->end = ts_node_end_byte(node);
	out->row = ts_node_start_point(node).row;
	// A node that takes in its newline still ends on the line before.
	out->end_row = end.column == 0 && end.row > out->row ? end.row - 1 : end.row;

	bool wants_children = f->all_nodes || ts_node_named_child_count(node) > 0;
	if (depth < max_depth && wants_children && ts_tree_cursor_goto_first_child(&f->cursor)) {
		do flatten(f, depth + 1);
		while (ts_tree_cursor_goto_next_sibling(&f->cursor));
		ts_tree_cursor_goto_parent(&f->cursor);
	}
	out->after = f->count;
}

flat_node *flat_parse(const TSLanguage *language, const char *src, uint32_t len, bool all_nodes, uint64_t timeout_micros, uint32_t *count) {
	TSParser *parser = ts_parser_new();
	ts_parser_set_language(parser, language);
	ts_parser_set_timeout_micros(parser, timeout_micros);
	TSTree *tree = ts_parser_parse_string(parser, NULL, src, len);
	ts_parser_delete(parser);
	if (!tree) return NULL;

	TSNode root = ts_tree_root_node(tree);
	flattener f = {.cursor = ts_tree_cursor_new(root), .capacity = ts_node_descendant_count(root) + 1, .all_nodes = all_nodes};
	f.nodes = malloc(f.capacity * sizeof(flat_node));
	if (f.nodes) flatten(&f, 0);
	ts_tree_cursor_delete(&f.cursor);
	ts_tree_delete(tree);
	*count = f.count;
	return f.nodes;
}
