#include "problems/custom/custom.h"

static Next read_whole_text(Reader *reader, Memory *memory, void *instance, Error *error)
{
    if (reader->instances > 0)
        return NEXT_END;
    Buffer text = {0};
    reader->start = text_start(&reader->text);
    reader->text.tidies_all = false;
    reader->text.is_literal = true;
    const bool read = text_read_all(&reader->text, &text, error);
    char *const kept = read ? memory_alloc(memory, text.length + 1, 1) : NULL;
    if (kept)
        *(Span *)instance = (Span){memcpy(kept, buffer_text(&text), text.length), text.length};
    buffer_free(&text);
    return ready_if(read && (kept || FAIL_MEMORY(error)));
}

static void write_text(const void *instance, Buffer *out)
{
    const Span *const text = instance;
    buffer_add(out, text->start, text->length);
}

bool custom_compare(Span output, Span answer, Error *how)
{
    AnswerText text = answer_text(output, false);
    for (;;) {
        const Position end = text.at;
        const Position at = answer_skip_space(&text) ? text.at : end;
        const Span said = answer_take_word(&text);
        const Span right = span_next_word(&answer, "");
        if (said.length == 0)
            return right.length == 0 ||
                   FAIL_AT(how, at, "it ends where '%.*s' should follow", SHOWN(right));
        if (right.length == 0)
            return FAIL_AT(how, at, "'%.*s' follows the answer", SHOWN(said));
        if (said.length != right.length || memcmp(said.start, right.start, said.length) != 0)
            return FAIL_AT(how, at, "it says '%.*s' in place of '%.*s'", SHOWN(said), SHOWN(right));
    }
}

static const Form forms[] = {
    {"text", "any text, as one input", .read = read_whole_text, .write = write_text},
};

const Problem custom_problem = {
    .name = "custom",
    .instance_size = sizeof(Span),
    .input = {.summary = "any text; your own programs generate, solve and check it",
              .forms = forms,
              .form_count = COUNT_OF(forms),
              .write = write_text,
              .end = "",
              .one_per_text = true},
};
