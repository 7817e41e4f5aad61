/* Seeded properties: write instances, save the text as some other editor would, and read the same
 * instances back; damage it, and get an error. The fuzzer's finds are replayed here too. */
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "problems/sudoku/sudoku.h"
#include "tests/support/fuzz_targets.h"
#include "tests/support/loaded.h"

enum { SEEDS = 150, MOST_INSTANCES = 3 };

#define PICK(random, array) (array)[random_below(random, COUNT_OF(array))]

static const char *generate_text(Memory *memory, const ProblemEntry *entry, uint64_t seed)
{
    static const char *const families[] = {"small", "edge", "uniform"};
    static const uint32_t sides[] = {4, 9, 16};
    Random random = {seed};
    Generator generator;
    Error error;
    Buffer text = {0};
    const uint32_t size = entry->problem == &sudoku_problem ? PICK(&random, sides) : 0;
    generator = (Generator){.entry = entry, .seed = seed};
    assert_true(generator_choose(&generator, PICK(&random, families), size, &error));
    const uint32_t count =
        entry->problem->input.one_per_text ? 1 : random_between(&random, 1, MOST_INSTANCES);
    for (uint32_t i = 0; i < count; i++)
        entry->problem->input.write(generator_make(&generator, i, memory), &text);
    return copy_and_free(memory, &text);
}

static void add_character(Buffer *out, uint32_t code, int encoding)
{
    const char units[] = {(char)(code >> 8), (char)code, (char)(code >> 8)};
    if (encoding > 0)
        buffer_add(out, units + encoding - 1, 2);
    else if (code < 0x80)
        buffer_add_char(out, (char)code);
    else
        buffer_add_text(out, code == 0xa0     ? "\xc2\xa0"
                             : code == 0x3000 ? "\xe3\x80\x80"
                                              : "\xef\xbb\xbf");
}

/* In a drawing, indentation and empty lines have a meaning. */
static Buffer vary_form(const char *text, bool has_drawings, Random *random)
{
    static const uint32_t spaces[] = {' ', ' ', '\t', 0xa0, 0x3000};
    static const char *const line_ends[] = {"\n", "\r\n", " \n", "  \r\n", "\n ", "\n\n"};
    const int encoding = (int)random_below(random, 3); /* UTF-8, and UTF-16 in each byte order */
    const uint32_t space = PICK(random, spaces);
    size_t length = strlen(text);
    Buffer out = {0};
    if (encoding > 0 || random_below(random, 2))
        add_character(&out, 0xfeff, encoding);
    while (text[length - 1] == '\n' && random_below(random, 2))
        length--;
    for (size_t i = 0; i < length; i++) {
        if (text[i] != '\n')
            add_character(&out, text[i] == ' ' ? space : (uint32_t)text[i], encoding);
        const uint32_t ends = COUNT_OF(line_ends) - (has_drawings ? 2 : 0);
        for (const char *end = text[i] == '\n' ? line_ends[random_below(random, ends)] : ""; *end;
             end++)
            add_character(&out, (uint32_t)*end, encoding);
    }
    if (random_below(random, 4) == 0)
        add_character(&out, 0x1a, encoding);
    return out;
}

typedef struct Trickle {
    Span rest;
    Random *random;
} Trickle;

/* A few bytes at a time, as from a pipe, so that reads end inside characters and line ends. */
static bool trickle(void *context, char *bytes, size_t room, size_t *got, Error *error)
{
    (void)room, (void)error;
    Trickle *const source = context;
    const size_t wanted = random_between(source->random, 1, 7);
    *got = wanted < source->rest.length ? wanted : source->rest.length;
    memcpy(bytes, source->rest.start, *got);
    source->rest = span_after(source->rest, *got);
    return true;
}

/* NULL after an error. */
static const char *read_and_write(Memory *memory, const Problem *problem, Source source)
{
    Buffer text = {0};
    Reader reader;
    Error error;
    void *instance;
    Next next;
    reader_open(&reader, problem, source, (ReadOptions){0});
    while ((next = reader_next(&reader, memory, &instance, &error)) == NEXT_READY)
        problem->input.write(instance, &text);
    reader_close(&reader);
    const char *const written = copy_and_free(memory, &text);
    return next == NEXT_END ? written : NULL;
}

static void the_form_makes_no_difference(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS * problem_count; seed++) {
        const ProblemEntry *const entry = &catalog[seed % problem_count];
        Memory memory = {0};
        Random random = {seed};
        const char *const clean = generate_text(&memory, entry, seed);
        Buffer varied = vary_form(clean, strcmp(entry->problem->name, "tiling") == 0, &random);
        Trickle source = {buffer_span(&varied), &random};
        const char *const read =
            read_and_write(&memory, entry->problem, (Source){.context = &source, .read = trickle});
        assert_string_equal(read ? read : "an error", clean);
        buffer_free(&varied);
        memory_release(&memory);
    }
}

static void a_lost_cell_or_row_is_noticed(void **state)
{
    (void)state;
    Error error;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Memory memory = {0};
        Random random = {seed};
        const char *const clean = generate_text(&memory, catalog_find("sudoku", &error), seed);
        const char *cell = clean + random_below(&random, (uint32_t)strlen(clean));
        while (*cell == '\n')
            cell--;
        const char *row = cell;
        while (row > clean && row[-1] != '\n')
            row--;
        const bool one_line = !strstr(clean, "\n\n");
        const char *const damaged[] = {
            copy_printf(&memory, "%.*s%s", (int)(cell - clean), clean, cell + 1),
            copy_printf(&memory, "%.*s%s", (int)(row - clean), clean, strchr(row, '\n') + 1)};
        for (size_t i = 0; i < (one_line ? 1 : 2); i++)
            if (read_and_write(&memory, &sudoku_problem, (Source){.bytes = span_of(damaged[i])}))
                fail_msg("this was accepted:\n%s", damaged[i]);
        memory_release(&memory);
    }
}

/* To look through all the equal options for each line of the answer takes far longer. */
static void an_answer_of_many_equal_options_is_read_quickly(void **state)
{
    (void)state;
    enum { OPTIONS = 200000, MOST_SECONDS = 10 };
    Memory memory = {0};
    Buffer lines = {0};
    for (int i = 0; i < OPTIONS; i++)
        buffer_add_text(&lines, "a\\n");
    const clock_t start = clock();
    plan_of_yaml(
        &memory,
        copy_printf(&memory,
                    "cases: [{problem: exact-cover, input: \"%d|a\\n%s\", expect: \"%s\"}]",
                    OPTIONS, buffer_text(&lines), buffer_text(&lines)));
    assert_true(clock() - start < MOST_SECONDS * CLOCKS_PER_SEC);
    buffer_free(&lines);
    memory_release(&memory);
}

static Buffer read_bytes(const char *path)
{
    Buffer bytes = {0};
    FILE *const file = fopen(path, "rb");
    assert_non_null(file);
    for (int byte; (byte = getc(file)) != EOF;)
        buffer_add_char(&bytes, (char)byte);
    fclose(file);
    return bytes;
}

/* A file whose name starts with "good" must be accepted, and any other refused. */
static void saved_inputs_keep_their_outcome(void **state)
{
    (void)state;
    glob_t found;
    assert_int_equal(glob("tests/fuzz/inputs/*/*", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Buffer bytes = read_bytes(found.gl_pathv[i]);
        char *const name = strrchr(found.gl_pathv[i], '/');
        *name = '\0';
        const char *const target = strrchr(found.gl_pathv[i], '/') + 1;
        if (fuzz_reader(target, buffer_span(&bytes)) != (strncmp(name + 1, "good", 4) == 0))
            fail_msg("%s has another outcome for %s", target, name + 1);
        buffer_free(&bytes);
    }
    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_form_makes_no_difference),
        cmocka_unit_test(a_lost_cell_or_row_is_noticed),
        cmocka_unit_test(an_answer_of_many_equal_options_is_read_quickly),
        cmocka_unit_test(saved_inputs_keep_their_outcome),
    };
    return cmocka_run_group_tests_name("reading back", tests, NULL, NULL);
}
