/* A seeded property of every reader: insert a line or a member that holds data, anywhere, and
 * either the instances change or the input is refused. Nothing is passed over in silence. */
#include <string.h>

#include "tests/support/loaded.h"

enum { SEEDS = 300, MOST_INSTANCES = 3 };

#define PICK(random, array) (array)[random_below(random, COUNT_OF(array))]

/* What each problem's users might add. NULL stands for a copy of one of the text's own lines. */
static const struct Sample {
    const char *problem, *form, *lines[12];
} samples[] = {
    {"sticks", "plain", {"7", "3 4", "1,500 2", "2 3 5", "length 6"}},
    {"cake", "plain", {"7", "3 4", "1,500", "2 3 5", "layers: 6"}},
    {"kittens", "plain", {"7", "3 4", "2,500 1", "3.5", "cars 2"}},
    {"kittens", "column", {"7", "3 4", "2,500", "3.5"}},
    {"sudoku",
     "grids",
     {"Windoku", "# anti-knight", "Cage r1c1 r1c2 = 3", "diagonals: true", "r1c1 < r1c2",
      "Outside: 10 15 20 12 9", "variant: killer", "Sudoku X", "thermos = [[0, 1, 2]]", "A1 B2",
      "Puzzle 2: 1000030000040000"}},
    {"sudoku", "pencil-marks", {"Killer", "diagonals: true", "12 34 5", "r1c1 + r1c2 = 7"}},
    {"exact-cover", "dlx", {"q", "1 0 1", "secondary: x"}},
    {"exact-cover", "sized-matrix", {"1", "1 0 1", "2 2", "secondary 2"}},
    {"exact-cover", "row-lists", {"1 1", "0", "2 1 2", "secondary 2"}},
    {"tiling", "keys", {"##", "#.#", "copies: 77", "pieces: soma", "shape: #", "spare: true"}},
};

/* The instances as they are written back, or NULL if the input is refused. */
static const char *outcome(Memory *memory, const char *problem, const char *text, bool is_yaml)
{
    Plan plan = plan_for_tests(memory, problem);
    const bool read = is_yaml ? plan_add_case_file(&plan, "suite.yaml", span_of(text))
                              : plan_add_text(&plan, "text", span_of(text)) != NULL;
    return read ? written_cases(memory, plan.groups.at[0]) : NULL;
}

static void assert_noticed(Memory *memory, const char *problem, const char *clean,
                           const char *changed, bool is_yaml)
{
    const char *const before = outcome(memory, problem, clean, is_yaml);
    const char *const after = outcome(memory, problem, changed, is_yaml);
    if (!before)
        fail_msg("this was refused:\n%s", clean);
    else if (after && strcmp(before, after) == 0)
        fail_msg("this:\n%s\nwas read as if it were:\n%s", changed, clean);
}

static const char *generate_text(Memory *memory, const struct Sample *sample, Random *random)
{
    Error error;
    Generator generator;
    Buffer text = {0};
    const void *instances[MOST_INSTANCES];
    const ProblemEntry *const entry = catalog_find(sample->problem, &error);
    const Form *const form = form_find(entry->problem, sample->form, &error);
    const bool is_sudoku = strcmp(sample->problem, "sudoku") == 0;
    const bool is_cover = strcmp(sample->problem, "exact-cover") == 0;
    const uint32_t side = form == entry->problem->input.forms && random_below(random, 2) ? 4 : 9;
    generator = (Generator){.entry = entry, .seed = random_below(random, 1000000)};
    assert_true(generator_choose(&generator,
                                 is_cover    ? "plain"
                                 : is_sudoku ? "easy"
                                             : "small",
                                 is_sudoku ? side : 0, &error));
    const uint32_t count = form->only_one ? 1 : random_between(random, 1, MOST_INSTANCES);
    for (uint32_t i = 0; i < count; i++)
        instances[i] = generator_make(&generator, i, memory);
    form_write(form, instances, count, &text);
    return copy_and_free(memory, &text);
}

/* The start of a line, or the end of the text. */
static const char *any_place(const char *text, Random *random)
{
    const char *place = text + random_below(random, (uint32_t)strlen(text) + 1);
    while (place > text && place[-1] != '\n')
        place--;
    return place;
}

static const char *insert_line(Memory *memory, const struct Sample *sample, const char *text,
                               Random *random)
{
    const char *line = PICK(random, sample->lines);
    const char *const model = any_place(text, random), *const place = any_place(text, random);
    const Span copy = {model, strcspn(model, "\n")};
    if (!line)
        line = span_is_made_of(copy, "-") ? sample->lines[0] : copy_span(memory, copy);
    return copy_printf(memory, "%.*s%s\n%s", (int)(place - text), text, line, place);
}

static const char *as_case(Memory *memory, const char *text, bool as_list)
{
    Buffer yaml = {0};
    buffer_add_text(&yaml, as_list ? "cases:\n- input:\n" : "cases:\n- input: |\n");
    for (Span rest = span_of(text), line; span_cut(&rest, '\n', &line);)
        buffer_printf(&yaml, as_list ? "  - '%.*s'\n" : "    %.*s\n", (int)line.length, line.start);
    return copy_and_free(memory, &yaml);
}

static void an_inserted_line_is_noticed(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS * COUNT_OF(samples); seed++) {
        const struct Sample *const sample = &samples[seed % COUNT_OF(samples)];
        Memory memory = {0};
        Random random = {seed};
        const char *const clean = generate_text(&memory, sample, &random);
        const char *const changed = insert_line(&memory, sample, clean, &random);
        const bool as_list = random_below(&random, 2);
        if (outcome(&memory, sample->problem, clean, false)) { /* or it needs its form's name */
            assert_noticed(&memory, sample->problem, clean, changed, false);
            assert_noticed(&memory, sample->problem, as_case(&memory, clean, as_list),
                           as_case(&memory, changed, as_list), true);
        } else {
            assert_true(strcmp(sample->problem, "exact-cover") == 0 ||
                        strcmp(sample->problem, "kittens") == 0);
        }
        memory_release(&memory);
    }
}

/* Keys that nobody has listed, as well as the names of rules. */
static const char *any_key(Memory *memory, Random *random)
{
    static const char *const keys[] = {"cages", "antiKnight",    "extra_regions", "diagonal+",
                                       "rules", "unique_groups", "valid_values",  "link_cells"};
    char made_up[] = "qqqqqq";
    for (size_t i = 1; made_up[i]; i++)
        made_up[i] = (char)random_between(random, 'a', 'z');
    return random_below(random, 2) ? PICK(random, keys) : copy_text(memory, made_up);
}

static void an_inserted_member_is_noticed(void **state)
{
    (void)state;
    static const char *const values[] = {
        "true",
        "[1, 2]",
        "[[0, 0], [1, 1]]",
        "[\"r1c1\", \"r1c2\"]",
        "\"r1c1 r1c2\"",
        "{\"total\": 5}",
        "[{\"a\": 1, \"b\": 2}]",
        "[\"a..a\", \"....\", \"....\", \"a..a\"]",
        "[[1, 1, 2, 2], [1, 1, 2, 2], [3, 3, 4, 4], [3, 3, 4, 4]]"};
    static const struct {
        const char *problem, *text; /* a member may go before each ^ */
        bool is_yaml;
    } inputs[] = {
        {"sudoku", "{^\"name\": \"a\", ^\"grid\": \"1.3..4....4.4..1\"}", false},
        {"sudoku",
         "{^\"puzzles\": [{^\"id\": 1, ^\"board\": [\"1.3.\", \".4..\", \"..4.\", \"4..1\"]}]}",
         false},
        {"exact-cover", "{^\"matrix\": [[1, 0], [0, 1]]}", false},
        {"sticks", "{^cases: [{^pieces: [1, 2]}]}", true},
        {"cake", "cases: [{^volume: 100, ^layers: 2}]", true},
        {"kittens", "cases: [{^capacity: 5, ^weights: [1, 2]}]", true},
        {"sudoku", "cases: [{^grid: 1.3..4....4.4..1}]", true},
        {"tiling", "cases: [{^board: 2x2, pieces: [{^shape: '##', ^copies: 2}]}]", true},
    };
    for (uint64_t seed = 0; seed < SEEDS * COUNT_OF(inputs); seed++) {
        Memory memory = {0};
        Random random = {seed};
        Buffer clean = {0}, changed = {0};
        const size_t input = seed % COUNT_OF(inputs);
        uint32_t places = 0;
        for (const char *next = inputs[input].text; *next; next++)
            places += *next == '^';
        uint32_t place = random_below(&random, places);
        for (const char *next = inputs[input].text; *next; next++) {
            buffer_add(&clean, next, *next != '^');
            buffer_add(&changed, next, *next != '^');
            if (*next == '^' && place-- == 0)
                buffer_printf(&changed, "\"%s\": %s, ", any_key(&memory, &random),
                              PICK(&random, values));
        }
        assert_noticed(&memory, inputs[input].problem, copy_and_free(&memory, &clean),
                       copy_and_free(&memory, &changed), inputs[input].is_yaml);
        memory_release(&memory);
    }
}

/* YAML takes such a row for a comment, wherever it stands in the drawing. */
static void an_unquoted_row_is_noticed(void **state)
{
    (void)state;
    static const char *const rows[] = {"###", "#.#", "#..", "#X1"};
    static const struct {
        const char *start, *row, *end;
    } styles[] = {{"board:\n", "    %s\n", ""},
                  {"board:\n", "  - %s\n", ""},
                  {"board: [\n", "    %s,\n", "    ]\n"}};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Memory memory = {0};
        Random random = {seed};
        Buffer texts[2] = {{0}, {0}};
        const size_t style = seed % COUNT_OF(styles);
        const uint32_t height = random_between(&random, 1, 4),
                       place = random_below(&random, height + 1);
        for (uint32_t changed = 0; changed < 2; changed++) {
            buffer_printf(&texts[changed], "cases:\n- pieces: soma\n  %s", styles[style].start);
            for (uint32_t row = 0; row < height + changed; row++)
                buffer_printf(&texts[changed], styles[style].row,
                              changed && row == place ? PICK(&random, rows) : ".##");
            buffer_add_text(&texts[changed], styles[style].end);
        }
        assert_noticed(&memory, "tiling", copy_and_free(&memory, &texts[0]),
                       copy_and_free(&memory, &texts[1]), true);
        memory_release(&memory);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_inserted_line_is_noticed),
        cmocka_unit_test(an_inserted_member_is_noticed),
        cmocka_unit_test(an_unquoted_row_is_noticed),
    };
    return cmocka_run_group_tests_name("inserted data", tests, NULL, NULL);
}
