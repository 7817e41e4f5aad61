#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): it asks for wcwidth() */

#include "runner/base/escape.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "runner/base/alloc.h"

/* All our text is UTF-8, whatever the user's locale. */
static size_t places_of(uint32_t code)
{
    static locale_t utf8;
    if (!utf8)
        check_alloc((utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL)) || errno != ENOMEM);
    const locale_t users = uselocale(utf8);
    const int places = wcwidth((wchar_t)code);
    uselocale(users);
    return places < 0 ? 1 : (size_t)places;
}

size_t terminal_width(Span text)
{
    size_t width = 0;
    while (text.length > 0) {
        const uint32_t code = next_code_point(&text);
        width += code < 0x80 ? 1 : places_of(code);
    }
    return width;
}

void escape_line(Buffer *out, const char *text)
{
    escape_with(out, span_of(text), NULL);
}

void escape_between(Buffer *out, const char *before, const char *text, const char *after)
{
    if (!text)
        return;
    buffer_add_text(out, before);
    escape_line(out, text);
    buffer_add_text(out, after);
}

static const char *keep_layout(char character)
{
    return character == '\n' ? "\n" : character == '\t' ? "\t" : NULL;
}

void escape_lines(Buffer *out, Span text)
{
    escape_with(out, text, keep_layout);
}

static const char *replace_markdown(char character)
{
    static const char *const escaped[] = {"\\\\", "\\`", "\\*", "\\_", "\\[", "\\]",
                                          "\\|",  "\\~", "\\$", "\\#", "\\@"};
    for (size_t i = 0; i < COUNT_OF(escaped); i++)
        if (escaped[i][1] == character)
            return escaped[i];
    return replace_markup(character);
}

void escape_markdown(Buffer *out, const char *text)
{
    escape_with(out, span_of(text), replace_markdown);
}

static bool has_unsafe(Span text)
{
    while (text.length > 0)
        if (is_unsafe(next_code_point(&text)))
            return true;
    return false;
}

static const char *replace_in_quotes(char character)
{
    return character == '\'' ? "'\\''" : NULL;
}

static const char *replace_in_dollar_quotes(char character)
{
    return character == '\'' ? "\\'" : character == '\\' ? "\\\\" : NULL;
}

void quote_for_shell(Buffer *out, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+./:,@%";
    const Span text = span_of(word);
    if (text.length > 0 && strspn(word, plain) == text.length) {
        buffer_add_text(out, word);
        return;
    }
    const bool spelt_out = has_unsafe(text);
    buffer_add_text(out, spelt_out ? "$'" : "'");
    escape_with(out, text, spelt_out ? replace_in_dollar_quotes : replace_in_quotes);
    buffer_add_char(out, '\'');
}

ShortText show_seconds(double seconds)
{
    const char *const unit = seconds >= 0.9995 ? "s" : seconds >= 0.9995e-3 ? "ms" : "us";
    const double amount = seconds * (unit[0] == 's' ? 1 : unit[0] == 'm' ? 1e3 : 1e6);
    ShortText shown;
    snprintf(shown.text, sizeof shown.text, "%.*f %s", amount < 9.95, amount, unit);
    return shown;
}
