#include "runner/cli/destination.h"

#include <limits.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runner/base/console.h"
#include "runner/suite/answer_files.h"

enum { HEAD_BYTES = 4096 };
#define GOES_ON "\x01" /* ends the head of a longer file */

/* How each of our formats starts. One that is not recognised is only kept in vain. */
static const char *const REPORT =
    "^([^\n]*\n  verdict +case +|With over [0-9]+ passes, only"
    "|(### )?[0-9]+ cases?: [0-9]+ passed, [0-9]+ failed, [0-9]+ undecided"
    "|suite,line,name,problem,goal,input_hash,|program,cases,AC,WA,TLE,MLE,RE,CE,not_judged,"
    "|TAP version 13\n1\\.\\."
    "|<\\?xml[^>]*>\n<testsuites name=\"crosscover\""
    "|<!DOCTYPE html>.*<title>crosscover (run|study)</title>"
    "|[a-z-]+: [^\n]+\n((answer|count)s?: [^\n]+\n)?\n {8,}(book|dfs|algorithm-x|dlx)[ :\n]"
    "|digraph study \\{\n  graph \\[fontname"
    "|\\{\"type\": \"listed\"|\\{\"type\": \"header\"[^\n]*(\"command\": \"study\"|\n$))";

/* A list of cases, and a DRAT proof. Others' files may look so too, so such a one goes only for
 * another of its kind, and only under a report's name. */
static const char *const PLAIN_OUTPUTS[] = {"^[^\n]+:[0-9]+: [^\n]+ \\([a-z-]+[;)]",
                                            "^((d )?(-?[1-9][0-9]* )+0\n)*(0\n|[-d0-9 ]*" GOES_ON
                                            ")$"};
static const char *const RECORDS = "^\\{\"type\": \"(header|case|skip)\"";
static const char *const REPORT_NAME =
    "^[^.]*$|\\.(txt|text|log|md|markdown|csv|tap|xml|junit|html?|jsonl?|dot|drat|proof)$";

static bool matches(const char *pattern, const char *text)
{
    regex_t compiled;
    check_alloc(regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) == 0);
    const bool found = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return found;
}

typedef struct Head {
    char text[HEAD_BYTES + sizeof GOES_ON];
    bool is_empty; /* or there is no such file */
} Head;

static Head head_of(const char *path)
{
    struct stat status;
    Head head = {.is_empty =
                     output_is_special(path) || stat(path, &status) != 0 || status.st_size == 0};
    FILE *const file = head.is_empty ? NULL : fopen(path, "r");
    if (!file)
        return head;
    if (fread(head.text, 1, HEAD_BYTES, file) == HEAD_BYTES)
        head.text[HEAD_BYTES] = *GOES_ON;
    fclose(file);
    return head;
}

/* Judges keep data in files such as input.txt and 01, and a program may have no ending at all. */
static bool has_name_of_report(const char *path)
{
    char target[PATH_MAX];
    struct stat status;
    if (!realpath(path, target) || stat(target, &status) != 0)
        return false;
    const char *const name = base_name(target);
    const FileRole role = file_role(target);
    return matches(REPORT_NAME, name) && (strchr(name, '.') || !(status.st_mode & S_IXUSR)) &&
           role != ROLE_INPUT && (role == ROLE_OTHER || !strpbrk(name, "0123456789"));
}

void destination_check(const char *path)
{
    if (!path)
        return;
    output_check(path);
    const Head head = head_of(path);
    if (!head.is_empty && !matches(REPORT, head.text) && !matches(RECORDS, head.text) &&
        !has_name_of_report(path))
        exit_with_message("%s is not crosscover's own output, and may hold cases, a source or "
                          "data; choose another file, or remove it",
                          path);
}

void destination_remove_if_interrupted(const char *path)
{
    if (path && matches(REPORT, head_of(path).text))
        remove_if_interrupted(path);
}

Earlier destination_earlier(const char *path)
{
    const Head head = head_of(path);
    return head.is_empty || matches(REPORT, head.text) ? EARLIER_GOES : EARLIER_MOVES;
}

static bool is_of_a_kind_with(const char *path, Span bytes)
{
    const Head old = head_of(path);
    Head next = {0};
    memcpy(next.text, bytes.start, bytes.length < HEAD_BYTES ? bytes.length : HEAD_BYTES);
    next.text[HEAD_BYTES] = *GOES_ON;
    for (size_t i = 0; i < COUNT_OF(PLAIN_OUTPUTS); i++)
        if (matches(PLAIN_OUTPUTS[i], old.text) && matches(PLAIN_OUTPUTS[i], next.text))
            return true;
    return false;
}

void destination_deliver(const char *path, Span bytes)
{
    if (path) {
        output_write(path, bytes,
                     is_of_a_kind_with(path, bytes) ? EARLIER_GOES : destination_earlier(path));
        return;
    }
    buffer_add(console_out(), bytes.start, bytes.length);
    console_flush();
}
