#include "runner/programs/outline.h"

#include <ctype.h>
#include <string.h>

typedef struct Outline {
    JavaNames names;
    const char *package;  /* with a dot after it, or "" */
    const char *declared; /* the class whose body the next brace opens, or NULL */
    Strings blocks;       /* for each open brace, its class, or NULL if it is no class's body */
    const char *file;     /* the source's name, without a folder */
    int main_rank;        /* of names.main_class */
    bool is_public;       /* the outermost class that is being read */
    Memory *memory;
} Outline;

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Passes over a comment or a literal, if one starts here. */
static const char *skip_enclosed(const char *at)
{
    static const struct {
        const char *open, *close;
        bool has_escapes;
    } kinds[] = {{"//", "\n", false},
                 {"/*", "*/", false},
                 {"\"\"\"", "\"\"\"", true},
                 {"\"", "\"", true},
                 {"'", "'", true}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!starts_with(at, kinds[i].open))
            continue;
        /* C lets a quote stand alone, as in a line that the preprocessor drops. */
        const char last = kinds[i].open[1] ? '\0' : '\n';
        for (at += strlen(kinds[i].open); *at && *at != last && !starts_with(at, kinds[i].close);
             at++)
            at += kinds[i].has_escapes && at[0] == '\\' && at[1];
        return *at ? at + strlen(kinds[i].close) : at;
    }
    return at;
}

static bool is_in_name(char character)
{
    const unsigned char byte = (unsigned char)character;
    return isalnum(byte) || byte == '_' || byte == '$' || byte == '.' || byte > 0x7f;
}

/* A name with its dots, or one other character. Empty at the end. */
static Span next_token(const char **at)
{
    const char *start;
    do {
        start = *at;
        *at = is_space(*start) ? start + 1 : skip_enclosed(start);
    } while (*at != start);
    while (is_in_name(**at))
        ++*at;
    *at += *at == start && **at;
    return (Span){start, (size_t)(*at - start)};
}

static const char *current_class(const Outline *outline)
{
    return outline->blocks.count > 0 ? outline->blocks.at[outline->blocks.count - 1] : NULL;
}

static void declare_class(Outline *outline, const char *name)
{
    if (outline->blocks.count == 0) {
        outline->declared = copy_printf(outline->memory, "%s%s", outline->package, name);
        if (outline->is_public)
            outline->names.public_class = name;
    } else if (current_class(outline)) {
        outline->declared = copy_printf(outline->memory, "%s$%s", current_class(outline), name);
    }
}

/* Several classes may have a `main`, such as a helper with its own test. The one that Java can
 * start takes an array of strings. Of those, judges run the public class or else Main, and a person
 * the one that the file is named after. Otherwise the first at the top level wins. */
static int rank_main(const Outline *outline, const char *parameters)
{
    const char *const name = current_class(outline) + strlen(outline->package);
    const char *const strings = strstr(parameters, "String");
    const bool takes_strings = strings && strings < parameters + strcspn(parameters, ")");
    const bool is_file = starts_with(outline->file, name) && outline->file[strlen(name)] == '.';
    const int place = outline->blocks.count > 1 ? 1
                      : outline->is_public      ? 5
                      : !strcmp(name, "Main")   ? 4
                      : is_file                 ? 3
                                                : 2;
    return takes_strings ? 5 + place : place;
}

static void declare_main(Outline *outline, const char *parameters)
{
    const int rank = current_class(outline) ? rank_main(outline, parameters) : 0;
    if (rank <= outline->main_rank)
        return;
    outline->main_rank = rank;
    outline->names.main_class = current_class(outline);
}

static bool introduces_class(Span word)
{
    return span_is(word, "class") || span_is(word, "interface") || span_is(word, "enum") ||
           span_is(word, "record");
}

static void take_token(Outline *outline, Span before, Span token)
{
    if (span_is(token, "{")) {
        APPEND(outline->memory, outline->blocks, outline->declared);
        outline->declared = NULL;
    } else if (span_is(token, "}") && outline->blocks.count > 0) {
        outline->is_public &= --outline->blocks.count > 0;
    } else if (span_is(token, "public") && outline->blocks.count == 0) {
        outline->is_public = true;
    } else if (span_is(before, "package")) {
        outline->package = copy_printf(outline->memory, "%.*s.", (int)token.length, token.start);
    } else if (introduces_class(before) && is_in_name(token.start[0])) {
        declare_class(outline, copy_span(outline->memory, token));
    } else if (span_is(before, "void") && span_is(token, "main")) {
        declare_main(outline, token.start + token.length);
    }
}

JavaNames java_names(const char *source, const char *file, Memory *memory)
{
    Outline outline = {.package = "", .file = file, .memory = memory};
    for (Span before = span_of(""), token; (token = next_token(&source)).length > 0; before = token)
        take_token(&outline, before, token);
    return outline.names;
}

/* Where there is another `main` too, the preprocessor may choose that one. */
bool has_void_main(const char *source)
{
    size_t mains = 0;
    size_t void_mains = 0;
    for (Span before = span_of(""), token; (token = next_token(&source)).length > 0;
         before = token) {
        const bool is_main = span_is(token, "main") && source[strspn(source, " \t\r\n")] == '(';
        mains += is_main;
        void_mains += is_main && span_is(before, "void");
    }
    return mains > 0 && void_mains == mains;
}
