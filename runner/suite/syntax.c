#include "runner/suite/syntax.h"

#include <string.h>

#include "catalog/catalog.h"
#include "problems/answer_text.h"

static void explain_encoding(const yaml_parser_t *parser, Span source, Error *error)
{
    AnswerText text = answer_text(source, false);
    answer_take(&text, parser->problem_offset);
    error_set(error, text.at, "%s",
              strstr(parser->problem, "control")
                  ? "YAML allows no control character here; remove it"
                  : "this is not UTF-8 (perhaps GBK or Latin-1); save the file as UTF-8");
}

#define WIDE_COLON "\xef\xbc\x9a"

bool explain_wide_colon(Span text, Position at, Error *error)
{
    text = span_without_comment(text);
    const char *const colon = span_find(text, span_of(WIDE_COLON));
    if (!colon || colon == text.start || !is_lower(colon[-1]))
        return false;
    error_set(error, at, "the colon '" WIDE_COLON "' is full-width; after a key, YAML needs ': '");
    return true;
}

/* The lines up to an error, from the last one that had a key. */
typedef struct ErrorContext {
    Span line, key_line;
    Position first_dash; /* of the lines after the key's that start with one */
    bool has_wide_colon; /* libyaml takes such a line for a text, and may not fail until the next
                            key */
} ErrorContext;

static ErrorContext error_context(Span rest, uint64_t line_number, Error *error)
{
    ErrorContext around = {span_of(""), span_of(""), NOWHERE, false};
    Span line;
    for (uint64_t number = 1; number <= line_number && span_cut(&rest, '\n', &line); number++) {
        around.line = line;
        if (span_has(line, ':'))
            around =
                (ErrorContext){line, line, NOWHERE, around.has_wide_colon && number == line_number};
        else if (around.first_dash.line == 0 && span_starts_with(span_trim(line), "-"))
            around.first_dash = (Position){number, strcspn(line.start, "-") + 1};
        if (!around.has_wide_colon && (!span_has(line, ':') || number == line_number))
            around.has_wide_colon =
                explain_wide_colon(line, (Position){number, strspn(line.start, " -") + 1}, error);
    }
    return around;
}

/* The key, if the line opens a drawing that is neither a block, a list nor quoted. */
static const char *bare_drawing(Span key_line)
{
    for (size_t i = 0; i < problem_count; i++) {
        const char *const key = catalog[i].problem->input.drawn_key;
        const char *const found = key ? span_find(key_line, span_of(key)) : NULL;
        const Span rest =
            found ? span_between(found + strlen(key), span_end(key_line)) : span_of("");
        if (!span_starts_with(rest, ":"))
            continue;
        const Span value = span_trim(span_after(rest, 1));
        if (value.length == 0 || !strchr("|[\"'", value.start[0]))
            return key;
    }
    return NULL;
}

void explain_syntax_error(const yaml_parser_t *parser, Span source, Error *error)
{
    check_alloc(parser->error != YAML_MEMORY_ERROR);
    if (parser->error == YAML_READER_ERROR) {
        explain_encoding(parser, source, error);
        return;
    }
    const Position at = {parser->problem_mark.line + 1, parser->problem_mark.column + 1};
    const ErrorContext around = error_context(source, at.line, error);
    if (around.has_wide_colon)
        return;
    const size_t spaces = strspn(around.line.start, " -");
    if (spaces < around.line.length && around.line.start[spaces] == '\t')
        error_set(error, (Position){at.line, spaces + 1},
                  "a tab indents this line; YAML allows only spaces there");
    else if (bare_drawing(around.key_line))
        error_set(error, around.first_dash.line ? around.first_dash : at,
                  "%s: YAML takes a '-' or '*' before a row for its own; write '%s: |' and "
                  "indent the rows below it",
                  parser->problem, bare_drawing(around.key_line));
    else if (parser->context)
        error_set(error, at, "this is not valid YAML: %s, %s from line %zu", parser->problem,
                  parser->context, parser->context_mark.line + 1);
    else
        error_set(error, at,
                  "this is not valid YAML: %s; check the indentation, and quote text that has "
                  "': ' in it",
                  parser->problem);
}
