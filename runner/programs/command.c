#include "runner/programs/command.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runner/base/console.h"
#include "runner/base/files.h"

static bool is_escape(const char *at, char quote)
{
    return at[0] == '\\' && at[1] && quote != '\'' && (!quote || strchr("\"\\$`", at[1]));
}

/* Returns where the word ends, or NULL if a quote is left open. */
static const char *take_word(const char *at, Buffer *word)
{
    char quote = '\0';
    for (; *at && (quote || !is_space(*at)); at++) {
        if (is_escape(at, quote))
            buffer_add_char(word, *++at);
        else if (*at == quote)
            quote = '\0';
        else if (!quote && (*at == '\'' || *at == '"'))
            quote = *at;
        else
            buffer_add_char(word, *at);
    }
    return quote ? NULL : at;
}

Strings split_words(const char *command, Memory *memory)
{
    Strings words = {0};
    for (const char *at = command; *at;) {
        if (is_space(*at)) {
            at++;
            continue;
        }
        Buffer word = {0};
        at = take_word(at, &word);
        APPEND(memory, words, copy_and_free(memory, &word));
        if (!at)
            exit_with_message("a quote is not closed in the command: %s", command);
    }
    if (words.count == 0)
        exit_with_message("a program's command is empty");
    APPEND(memory, words, NULL);
    words.count--;
    return words;
}

static bool is_program(const char *path)
{
    return is_file(path) && access(path, X_OK) == 0;
}

const char *program_path(const char *name, Memory *memory)
{
    if (strchr(name, '/') && is_program(name))
        return name;
    const char *const folders = getenv("PATH") ? getenv("PATH") : "/usr/bin:/bin";
    Span rest = span_of(copy_printf(memory, "%s:", folders));
    for (Span folder; !strchr(name, '/') && span_cut(&rest, ':', &folder);) {
        const char *const path =
            copy_printf(memory, "%s/%s", folder.length ? copy_span(memory, folder) : ".", name);
        if (is_program(path))
            return path;
    }
    return NULL;
}

const char *program_path_or_exit(const char *name, Memory *memory)
{
    const char *const path = program_path(name, memory);
    if (path)
        return path;
    if (is_program(name))
        exit_with_message("cannot run %s: it is not in PATH; write ./%s", name, name);
    if (access(name, F_OK) == 0)
        exit_with_message("cannot run %s: it is not executable; compile it, or name its "
                          "interpreter first, or give a source to --program",
                          name);
    exit_with_message("cannot run %s: there is no such program%s", name,
                      strchr(name, ' ') ? "; no shell is used, so leave out the quotes" : "");
}
