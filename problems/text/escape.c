#include "problems/text/escape.h"

bool is_unsafe(uint32_t code)
{
    return code < ' ' || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xfffe || code == 0xffff ||
           code == NOT_UTF8;
}

void escape_with(Buffer *out, Span text, Replacer *replace)
{
    const char *plain = text.start;
    while (text.length > 0) {
        const char *start = text.start;
        const uint32_t code = next_code_point(&text);
        const char *const replacement = replace && code < 0x80 ? replace((char)code) : NULL;
        if (!replacement && !is_unsafe(code))
            continue;
        buffer_add(out, plain, (size_t)(start - plain));
        plain = text.start;
        if (replacement)
            buffer_add_text(out, replacement);
        for (; !replacement && start < text.start; start++)
            buffer_printf(out, "\\x%02x", (uint8_t)*start);
    }
    buffer_add(out, plain, (size_t)(text.start - plain));
}

const char *replace_markup(char character)
{
    static const char *const entities[0x80] = {
        ['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;", ['\n'] = "&#10;"};
    return entities[(uint8_t)character];
}

void escape_markup(Buffer *out, const char *text)
{
    escape_with(out, span_of(text), replace_markup);
}
