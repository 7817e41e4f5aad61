/* Chooses a text's form. Most texts open like only one form, and stream through it. Where several
 * are possible, each reads the text on trial. */
#include "problems/problem.h"

#include <assert.h>
#include <string.h>

#include "core/choices.h"

const Parameter form_parameter = {"form", "form", PARAMETER_TEXT, .value = "NAME",
                                  .help = "the input's form; `crosscover help PROBLEM` lists them"};

typedef struct Forms {
    const Form *at[MAX_FORMS];
    size_t count;
} Forms;

typedef struct Failure {
    const Form *form;
    uint64_t lines_read;
    Error error;
} Failure;

const Form *form_find(const Problem *problem, const char *name, Error *error)
{
    Choices choices = {0};
    for (size_t i = 0; i < problem->input.form_count; i++)
        choices_add(&choices, problem->input.forms[i].name);
    const int found = choose(&choices, "form", name, strlen(name), error);
    return found < 0 ? NULL : &problem->input.forms[found];
}

void form_name_in_error(const Form *form, Error *error)
{
    error_add(error, " (read as the form %s; --form names another)", form->name);
}

void form_write(const Form *form, const void *const *instances, size_t count, Buffer *out)
{
    if (form->counted)
        buffer_printf(out, "%zu\n", count);
    for (size_t i = 0; i < count; i++)
        form->write(instances[i], out);
    buffer_add_text(out, form->end ? form->end : "");
}

static Forms forms_that_open(Reader *reader)
{
    const Problem *const problem = reader->problem;
    Forms forms = {{&problem->input.forms[0]}, 1};
    assert(problem->input.form_count <= MAX_FORMS);
    for (size_t i = 1; i < problem->input.form_count; i++) {
        text_rewind(&reader->text);
        if (problem->input.forms[i].opens && problem->input.forms[i].opens(&reader->text))
            forms.at[forms.count++] = &problem->input.forms[i];
    }
    return forms;
}

/* Reads the whole text without warnings, and writes its instances to `out` unless that is NULL. */
static bool try_form(Reader *reader, const Form *form, Buffer *out, Failure *failure)
{
    const ReadOptions options = reader->options;
    Next next;
    text_rewind(&reader->text);
    reader->form = form;
    reader->on_trial = true;
    reader->options.warn = NULL;
    do {
        Memory scratch = {0};
        void *instance;
        next = reader_next(reader, &scratch, &instance, &failure->error);
        if (next == NEXT_READY && out)
            reader->problem->input.write(instance, out);
        memory_release(&scratch);
    } while (next == NEXT_READY);
    failure->form = form;
    failure->lines_read = reader->text.line_count;
    reader->options = options;
    reader_restart(reader);
    return next == NEXT_END;
}

/* The usual form needs a lead of two lines, since it may take any line for its first, while the
 * other was recognised by how the text opens. */
static bool is_closer(const Failure *one, const Failure *other, const Form *usual)
{
    if (other->form == usual)
        return one->lines_read + 1 >= other->lines_read;
    return one->lines_read > other->lines_read ||
           (one->lines_read == other->lines_read && one->error.at.column > other->error.at.column);
}

static bool keep_those_that_fit(Reader *reader, Forms *forms, Error *error)
{
    const Forms opened = *forms;
    Failure closest = {.form = opened.at[0]};
    forms->count = 0;
    for (size_t i = 0; i < opened.count; i++) {
        /* The only rival of a usual form that has failed needs no trial, and so it streams. */
        const bool unopposed = opened.count == 2 && i == 1 && forms->count == 0;
        Failure failure;
        if (unopposed || try_form(reader, opened.at[i], NULL, &failure)) {
            forms->at[forms->count++] = opened.at[i];
        } else if (failure.error.out_of_memory) {
            *error = failure.error;
            return false;
        } else if (is_closer(&failure, &closest, opened.at[0])) {
            closest = failure;
        }
    }
    if (forms->count > 0)
        return true;
    *error = closest.error;
    form_name_in_error(closest.form, error);
    return false;
}

static bool refuse_ambiguous(const Forms *forms, Position at, Error *error)
{
    error_set(error, at, "this can be read in %zu forms, which differ; say which with",
              forms->count);
    for (size_t i = 0; i < forms->count; i++)
        error_add(error, "%s --form %s", i > 0 ? " or" : "", forms->at[i]->name);
    error_add(error, " (in a case file, the key form)");
    return false;
}

static bool check_agreement(Reader *reader, const Forms *forms, Error *error)
{
    Buffer first = {0};
    Buffer other = {0};
    Failure failure;
    bool read = try_form(reader, forms->at[0], &first, &failure) && !first.failed;
    bool agree = true;
    for (size_t i = 1; read && agree && i < forms->count; i++) {
        buffer_truncate(&other, 0);
        read = try_form(reader, forms->at[i], &other, &failure) && !other.failed;
        agree = strcmp(buffer_text(&first), buffer_text(&other)) == 0;
    }
    buffer_free(&first);
    buffer_free(&other);
    return read ? agree || refuse_ambiguous(forms, text_start(&reader->text), error)
                : FAIL_MEMORY(error);
}

bool form_choose(Reader *reader, Error *error)
{
    const char *const name = argument_for(reader->options.arguments, form_parameter.key).text;
    reader->form_named = name != NULL;
    if (name)
        return (reader->form = form_find(reader->problem, name, error)) != NULL;
    reader->text.keeps_lines = true;
    Forms forms = forms_that_open(reader);
    if ((forms.count > 1 && !keep_those_that_fit(reader, &forms, error)) ||
        (forms.count > 1 && !check_agreement(reader, &forms, error)))
        return false;
    text_rewind(&reader->text);
    reader->text.keeps_lines = false;
    reader->form = forms.at[0];
    reader->form_guessed = reader->form != reader->problem->input.forms;
    return true;
}
