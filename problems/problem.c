#include "problems/problem.h"

#include <inttypes.h>

static Next read_in_form(Reader *reader, Memory *memory, void *instance, Error *error)
{
    const Form *const form = reader->form;
    const size_t outer_limit = memory->limit;
    if (reader->options.limits.bytes > 0)
        memory->limit = memory->used + reader->options.limits.bytes;
    reader->deadline = 0;
    Next next = form->read(reader, memory, instance, error);
    memory->limit = outer_limit;
    /* Bytes that cannot be read spoil no instance before them, unless it runs to the text's end. */
    if ((next != NEXT_READY || form->only_one) && !text_check_whole(&reader->text, error))
        next = NEXT_ERROR;
    if (next == NEXT_ERROR && reader->options.limits.bytes > 0 &&
        (memory->exhausted || reader->memory.exhausted)) {
        error_set(error, reader->start,
                  "out of memory while reading this instance; --max-memory sets the limit");
        error->out_of_memory = true;
    }
    if (next == NEXT_READY && form->only_one && reader->instances > 0)
        next = ready_if(FAIL_AT(error, reader->start,
                                "a second instance, but the form %s holds only one", form->name));
    if (next == NEXT_ERROR && reader->form_guessed)
        form_name_in_error(form, error);
    return next;
}

Next reader_next(Reader *reader, Memory *memory, void **instance, Error *error)
{
    const Problem *const problem = reader->problem;
    if (!reader->form &&
        !(problem_check_arguments(problem, reader->options.arguments, NULL, error) &&
          form_choose(reader, error)))
        return NEXT_ERROR;
    *instance = memory_alloc(memory, 1, problem->instance_size);
    if (!*instance)
        return ready_if(FAIL_MEMORY(error));
    const Next next = read_in_form(reader, memory, *instance, error);
    reader->instances += next == NEXT_READY;
    if (next != NEXT_END)
        return next;
    memory_free(memory, *instance);
    if (reader->start.line > 0)
        return NEXT_END;
    return ready_if(FAIL_AT(error, text_start(&reader->text), "there is no input here; %s takes %s",
                            problem->name, problem->input.summary));
}

const Parameter *problem_parameter(const Problem *problem, const char *key)
{
    for (size_t i = 0; i < problem->input.parameter_count; i++)
        if (strcmp(problem->input.parameters[i].key, key) == 0)
            return &problem->input.parameters[i];
    return strcmp(key, form_parameter.key) == 0 ? &form_parameter : NULL;
}

bool problem_check_arguments(const Problem *problem, Arguments arguments, const char **blamed,
                             Error *error)
{
    const char *unused;
    const char *const form = argument_for(arguments, form_parameter.key).text;
    blamed = blamed ? blamed : &unused;
    *blamed = form_parameter.key;
    return (!form || form_find(problem, form, error)) &&
           (!problem->input.check_arguments ||
            problem->input.check_arguments(arguments, blamed, error));
}

static void end_output(const Problem *problem, const void *instance, Buffer *out)
{
    if (problem->answer.ends_with_empty_line && problem->answer.ends_with_empty_line(instance))
        buffer_add_char(out, '\n');
}

void problem_write_remark(const Problem *problem, const void *instance, const char *remark,
                          Buffer *out)
{
    buffer_printf(out, "%s\n", remark);
    end_output(problem, instance, out);
}

void problem_write_output(const Problem *problem, const void *instance, const Witness *witness,
                          Buffer *out)
{
    if (!witness)
        buffer_printf(out, "%s\n", problem->answer.no_solution);
    else if (problem->answer.read_witness)
        problem->answer.write_witness(instance, witness, out);
    else
        buffer_printf(out, "%" PRIu64 "\n", witness->value);
    end_output(problem, instance, out);
}

void problem_draw(const Problem *problem, const void *instance, const Witness *witness,
                  Picture *picture)
{
    Scene scene = {instance, .best = witness};
    if (witness)
        problem->list_moves(instance, witness, &picture->scratch, &scene.placed);
    problem->draw(&scene, picture);
}

AnswerKind answer_is_least(const void *instance)
{
    (void)instance;
    return ANSWER_LEAST;
}
