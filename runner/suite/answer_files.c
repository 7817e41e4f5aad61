#include "runner/suite/answer_files.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const input_words[] = {"in", "input", "inputs", "inp", "ins", NULL};

/* The most trusted first: editors write a program's own output to the .out beside the .ans. */
static const char *const answer_words[] = {
    "ans", "answer", "answers", "a",    "expected", "expect", "exp", "correct", "ok",      "sol",
    "out", "output", "outputs", "outs", "oup",      "ou",     "res", "result",  "results", NULL};
static const char *const data_endings[] = {"txt", "dat", "data", "dlx", "tst", "test", NULL};

enum { NOT_LISTED = INT_MAX };

static int index_in(const char *const *words, Span word)
{
    for (int i = 0; words[i]; i++)
        if (span_is_one_of(word, words[i]))
            return i;
    return NOT_LISTED;
}

typedef struct FileName {
    FileRole role;
    int rank;               /* of an answer's word */
    Span stem;              /* without its ending */
    char key[NAME_MAX + 1]; /* the stem, with '*' for each word that gives a role */
} FileName;

static bool take_role(FileName *name, Span word)
{
    const int rank = index_in(answer_words, word);
    if (rank == NOT_LISTED && index_in(input_words, word) == NOT_LISTED)
        return false;
    name->role = rank == NOT_LISTED ? ROLE_INPUT : ROLE_ANSWER;
    name->rank = rank;
    return true;
}

static size_t count_letters(Span text)
{
    size_t count = 0;
    while (count < text.length && is_upper(to_upper(text.start[count])))
        count++;
    return count;
}

/* As other words, these are as often the name of a task or of a program. */
static bool is_only_an_ending(Span word)
{
    static const char *const words[] = {"a", "ok", "sol", "exp", "res", "ou", NULL};
    return index_in(words, word) != NOT_LISTED;
}

static void parse_stem(FileName *name)
{
    size_t length = 0;
    for (Span rest = name->stem; rest.length > 0;) {
        const size_t letters = count_letters(rest);
        Span word = {rest.start, letters > 0 ? letters : 1};
        rest = span_after(rest, word.length);
        if (!is_only_an_ending(word) && take_role(name, word))
            word = span_of("*");
        for (size_t i = 0; i < word.length && length < NAME_MAX; i++)
            name->key[length++] = word.start[i];
    }
}

/* The last word that gives a role counts, so input1.out holds answers. */
static FileName parse_name(Span text)
{
    FileName name = {.role = ROLE_DATA, .rank = NOT_LISTED, .stem = text};
    const char *dot = NULL;
    for (const char *each = text.start; each < span_end(text); each++)
        dot = *each == '.' ? each : dot;
    const Span ending = span_after(text, dot ? (size_t)(dot - text.start) + 1 : text.length);
    uint64_t number;
    const bool has_ending = dot && !span_to_number(ending, &number);
    if (has_ending)
        name.stem.length = (size_t)(dot - text.start);
    parse_stem(&name);
    if (has_ending && !take_role(&name, ending) && index_in(data_endings, ending) == NOT_LISTED)
        name.role = ROLE_OTHER;
    return name;
}

/* The last name in a path that ends with a slash, or an empty one. */
static Span last_folder(const char *path, const char *end)
{
    const char *start = end > path ? --end : end;
    while (start > path && start[-1] != '/')
        start--;
    return (Span){start, (size_t)(end - start)};
}

FileRole file_role(const char *path)
{
    const FileRole own = parse_name(span_of(base_name(path))).role;
    const FileRole folder = parse_name(last_folder(path, base_name(path))).role;
    return own == ROLE_DATA && folder != ROLE_OTHER ? folder : own;
}

/* ---- Finding the answers ---- */

/* Folders' paths are empty or end with a slash. */
static Strings list_folder(Memory *memory, const char *folder)
{
    Strings names = {0};
    struct dirent **entries = NULL;
    const int count = scandir(folder[0] ? folder : ".", &entries, NULL, alphasort);
    check_alloc(count >= 0 || errno != ENOMEM);
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.')
            APPEND(memory, names, copy_text(memory, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return names;
}

/* The search for the answers to one folder's inputs. */
typedef struct Indexing {
    AnswerFiles *files;
    Memory *memory;
    uint32_t folder; /* its number */
} Indexing;

static Strings *paths_for(const Indexing *indexing, const FileName *name)
{
    AnswerFiles *const files = indexing->files;
    char key[NAME_MAX + 16];
    snprintf(key, sizeof key, "%" PRIu32 "/%s", indexing->folder, name->key);
    const uint32_t number = intern(&files->keys, indexing->memory, span_of(key));
    if (number == files->paths.count)
        APPEND(indexing->memory, files->paths, (Strings){0});
    return &files->paths.at[number];
}

/* In a folder that is named for answers, all data is answers. */
static void index_folder(const Indexing *indexing, const char *folder, bool named_for_answers)
{
    Memory *const memory = indexing->memory;
    const Strings names = list_folder(memory, folder);
    for (size_t i = 0; i < names.count; i++) {
        const FileName name = parse_name(span_of(names.at[i]));
        if (named_for_answers ? name.role == ROLE_OTHER : name.role != ROLE_ANSWER)
            continue;
        const char *const path = copy_printf(memory, "%s%s", folder, names.at[i]);
        if (!is_folder(path)) {
            Strings *const paths = paths_for(indexing, &name);
            APPEND(memory, *paths, path);
            indexing->files->folder_has_answers.at[indexing->folder] = true;
        } else if (!named_for_answers) {
            index_folder(indexing, copy_printf(memory, "%s/", path), true);
        }
    }
}

/* For data/in/big/, that is data/out/big/ and the like. False if no folder is named for inputs. */
static bool index_parallel_folders(const Indexing *indexing, const char *folder)
{
    Memory *const memory = indexing->memory;
    for (const char *end = folder + strlen(folder); end > folder;) {
        const Span part = last_folder(folder, end);
        const FileName inputs = parse_name(part);
        if (inputs.role != ROLE_INPUT) {
            end = part.start;
            continue;
        }
        const char *const parent = copy_span(memory, (Span){folder, (size_t)(part.start - folder)});
        const Strings names = list_folder(memory, parent);
        for (size_t i = 0; i < names.count; i++) {
            const FileName other = parse_name(span_of(names.at[i]));
            if (other.role == ROLE_ANSWER && strcmp(other.key, inputs.key) == 0)
                index_folder(indexing, copy_printf(memory, "%s%s/%s", parent, names.at[i], end),
                             true);
        }
        return true;
    }
    return false;
}

/* Each folder is listed once, however many inputs it has. */
static Indexing index_for(AnswerFiles *files, Memory *memory, const char *input)
{
    const Span folder = {input, (size_t)(base_name(input) - input)};
    const Indexing indexing = {files, memory, intern(&files->folders, memory, folder)};
    if (indexing.folder < files->folder_has_answers.count)
        return indexing;
    APPEND(memory, files->folder_has_answers, false);
    const char *const path = copy_span(memory, folder);
    char absolute[PATH_MAX];
    index_folder(&indexing, path, false);
    if (!index_parallel_folders(&indexing, path) && realpath(path[0] ? path : ".", absolute))
        index_parallel_folders(&indexing, copy_printf(memory, "%s/", absolute));
    return indexing;
}

/* Less is better. Answers with the input's own stem cannot be meant for another input. */
static int distrust(const FileName *input, const char *path)
{
    const FileName name = parse_name(span_of(base_name(path)));
    const FileName folder = parse_name(last_folder(path, base_name(path)));
    const bool same_stem = name.stem.length == input->stem.length &&
                           memcmp(name.stem.start, input->stem.start, name.stem.length) == 0;
    const int words = (int)COUNT_OF(answer_words);
    const int folder_rank = folder.role == ROLE_ANSWER ? folder.rank : words;
    return !same_stem * words + (name.rank < folder_rank ? name.rank : folder_rank);
}

Strings answer_files_for(AnswerFiles *files, Memory *memory, const char *input)
{
    const Indexing indexing = index_for(files, memory, input);
    const FileName name = parse_name(span_of(base_name(input)));
    const Strings paths = *paths_for(&indexing, &name);
    for (size_t i = 1; i < paths.count; i++) {
        const char *const path = paths.at[i];
        if (distrust(&name, path) < distrust(&name, paths.at[0])) {
            paths.at[i] = paths.at[0];
            paths.at[0] = path;
        }
    }
    return paths;
}

bool answer_files_near(AnswerFiles *files, Memory *memory, const char *input)
{
    const uint32_t folder = index_for(files, memory, input).folder;
    return files->folder_has_answers.at[folder];
}
