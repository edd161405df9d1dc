#include <stdbool.h>
#include <stdint.h>

// A node, in pre-order. Its descendants are the entries before `after`.
typedef struct {
	uint16_t symbol, field;
	bool named, comment, has_error;
	uint32_t start, end, row, end_row, after;
} flat_node;

typedef struct TSLanguage TSLanguage;

const TSLanguage *tree_sitter_rust(void);
const TSLanguage *tree_sitter_python(void);
const TSLanguage *tree_sitter_javascript(void);
const TSLanguage *tree_sitter_typescript(void);
const TSLanguage *tree_sitter_tsx(void);
const TSLanguage *tree_sitter_java(void);
const TSLanguage *tree_sitter_c(void);
const TSLanguage *tree_sitter_cpp(void);
const TSLanguage *tree_sitter_ruby(void);

uint32_t ts_language_symbol_count(const TSLanguage *);
const char *ts_language_symbol_name(const TSLanguage *, uint16_t);
uint32_t ts_language_field_count(const TSLanguage *);
const char *ts_language_field_name_for_id(const TSLanguage *, uint16_t);

// Returns the nodes, which the caller frees, or NULL after timeout_micros.
flat_node *flat_parse(const TSLanguage *, const char *src, uint32_t len, bool all_nodes, uint64_t timeout_micros, uint32_t *count);
