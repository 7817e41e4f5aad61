#include "problems/answer_text.h"

AnswerText answer_text(Span text, bool lenient)
{
    return (AnswerText){text, {1, 1}, .lenient = lenient};
}

Span answer_take(AnswerText *text, size_t bytes)
{
    const Span taken = {text->rest.start, bytes};
    for (size_t i = 0; i < bytes; i++) {
        if (taken.start[i] == '\n')
            text->at = (Position){text->at.line + 1, 1};
        else
            text->at.column += starts_character(taken.start[i]);
    }
    text->rest = span_after(text->rest, bytes);
    return taken;
}

Span answer_take_line(AnswerText *text)
{
    Span rest = text->rest;
    Span line = rest;
    span_cut(&rest, '\n', &line);
    return answer_take(text, line.length);
}

static bool separates(const AnswerText *text, char character)
{
    return is_space(character) ||
           (text->lenient && (character == ',' || character == ';' || character == '"'));
}

bool answer_skip_space(AnswerText *text)
{
    while (text->rest.length > 0) {
        if (separates(text, text->rest.start[0]))
            answer_take(text, 1);
        else if (text->lenient && text->rest.start[0] == '#')
            answer_take_line(text);
        else
            return true;
    }
    return false;
}

Span answer_take_word(AnswerText *text)
{
    size_t length = 0;
    while (length < text->rest.length && !separates(text, text->rest.start[length]))
        length++;
    return answer_take(text, length);
}

bool answer_take_phrase(AnswerText *text, const char *phrase)
{
    AnswerText ahead = *text;
    for (; *phrase; phrase++) {
        if (*phrase == ' ' || ahead.rest.start == text->rest.start)
            answer_skip_space(&ahead);
        if (*phrase == ' ')
            continue;
        const int next = ahead.rest.length > 0 ? answer_take(&ahead, 1).start[0] : 0;
        if (next != *phrase && !(text->lenient && to_upper(next) == to_upper(*phrase)))
            return false;
    }
    if (ahead.rest.length > 0 && !separates(text, ahead.rest.start[0]))
        return false;
    *text = ahead;
    return true;
}
