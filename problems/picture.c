#include "problems/picture.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "problems/styles.h"
#include "problems/text/escape.h"

const char *picture_tint(uint32_t number)
{
    static const char *const tints[] = {FILL("#a9cfee"), FILL("#f5c19e"), FILL("#b5dfb0"),
                                        FILL("#e6b8dd"), FILL("#efe6a8"), FILL("#a5ded9"),
                                        FILL("#f2aeb0"), FILL("#c3bdf0"), FILL("#d3c2ab"),
                                        FILL("#d3e89c"), FILL("#c9d3de"), FILL("#f9d7e4")};
    return tints[number % COUNT_OF(tints)];
}

/* To a tenth of a pixel. A study draws thousands of pictures, and printf would take most of the
 * time. */
static void add_length(Buffer *out, const char *before, double length)
{
    char digits[24], *first = digits + sizeof digits;
    const uint64_t tenths = (uint64_t)(fabs(length) * 10 + 0.5);
    if (tenths % 10) {
        *--first = (char)('0' + tenths % 10);
        *--first = '.';
    }
    for (uint64_t rest = tenths / 10, count = 0; rest > 0 || count == 0; rest /= 10, count++)
        *--first = (char)('0' + rest % 10);
    if (length < 0)
        *--first = '-';
    buffer_add_text(out, before);
    buffer_add(out, first, (size_t)(digits + sizeof digits - first));
}

/* Follows the last attribute's value. */
static void end_element(Buffer *out, const char *tag, const char *style, const char *tip)
{
    buffer_add_char(out, '"');
    buffer_add_text(out, style);
    buffer_add_text(out, tip ? "><title>" : "/>\n");
    if (!tip)
        return;
    escape_markup(out, tip);
    buffer_printf(out, "</title></%s>\n", tag);
}

void picture_rect(Picture *picture, Frame frame, const char *style, const char *tip)
{
    Buffer *const out = &picture->elements;
    add_length(out, "<rect x=\"", frame.x);
    add_length(out, "\" y=\"", frame.y);
    add_length(out, "\" width=\"", frame.width);
    add_length(out, "\" height=\"", frame.height);
    end_element(out, "rect", style, tip);
}

void picture_circle(Picture *picture, Spot centre, double radius, const char *style)
{
    Buffer *const out = &picture->elements;
    add_length(out, "<circle cx=\"", centre.x);
    add_length(out, "\" cy=\"", centre.y);
    add_length(out, "\" r=\"", radius);
    end_element(out, "circle", style, NULL);
}

void picture_text(Picture *picture, Spot spot, double size, const char *style, const char *text)
{
    Buffer *const out = &picture->elements;
    add_length(out, "<text x=\"", spot.x);
    add_length(out, "\" y=\"", spot.y + 0.35 * size);
    add_length(out, "\" font-size=\"", size);
    buffer_add_char(out, '"');
    buffer_add_text(out, style);
    buffer_add_char(out, '>');
    escape_markup(out, text);
    buffer_add_text(out, "</text>\n");
}

void picture_line(Picture *picture, Spot from, Spot to)
{
    add_length(&picture->path, "M", from.x);
    add_length(&picture->path, " ", from.y);
    if (from.x != to.x && from.y != to.y) {
        add_length(&picture->path, "L", to.x);
        add_length(&picture->path, " ", to.y);
    } else {
        add_length(&picture->path, from.x == to.x ? "V" : "H", from.x == to.x ? to.y : to.x);
    }
}

void picture_square(Picture *picture, Spot corner, double side)
{
    picture_line(picture, corner, (Spot){corner.x + side, corner.y});
    add_length(&picture->path, "v", side);
    add_length(&picture->path, "h", -side);
    buffer_add_char(&picture->path, 'z');
}

void picture_path(Picture *picture, const char *style, const char *tip)
{
    if (picture->path.length == 0)
        return;
    buffer_add_text(&picture->elements, "<path d=\"");
    buffer_add(&picture->elements, picture->path.bytes, picture->path.length);
    end_element(&picture->elements, "path", style, tip);
    buffer_truncate(&picture->path, 0);
}

void picture_finish(Picture *picture, Buffer *out)
{
    Buffer *const parts[] = {&picture->title, &picture->caption, &picture->elements,
                             &picture->path};
    picture->width = ceil(picture->width);
    picture->height = ceil(picture->height);
    add_length(out, "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"", picture->width);
    add_length(out, "\" height=\"", picture->height);
    add_length(out, "\" viewBox=\"0 0 ", picture->width);
    add_length(out, " ", picture->height);
    buffer_add_text(out, "\" font-family=\"system-ui, Helvetica, Arial, sans-serif\"" FILL(
                             INK) " role=\"img\" aria-label=\"");
    escape_markup(out, buffer_text(&picture->title));
    add_length(out, "\"><rect width=\"", picture->width);
    add_length(out, "\" height=\"", picture->height);
    buffer_add_text(out, "\"" FILL("#fff") "/>\n");
    buffer_add(out, buffer_text(&picture->elements), picture->elements.length);
    buffer_add_text(out, "<desc>");
    escape_markup(out, buffer_text(&picture->caption));
    buffer_add_text(out, "</desc></svg>\n");
    out->failed |= picture->scratch.exhausted;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        out->failed |= parts[i]->failed;
        buffer_free(parts[i]);
    }
    memory_release(&picture->scratch);
}

/* ---- Labels ---- */

double text_width(const char *text, double size)
{
    enum { FIRST_WIDE = 0x2e80 }; /* Chinese, and most of what follows it */
    double ems = 0;
    for (Span rest = span_of(text); rest.length > 0;) {
        const uint32_t code = next_code_point(&rest);
        ems += code >= FIRST_WIDE ? 1 : code < 0x80 && is_upper((int)code) ? 0.72 : 0.62;
    }
    return ems * size;
}

Label label_of(const char *format, ...)
{
    Label label;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label.text, sizeof label.text, format, arguments);
    va_end(arguments);
    return label;
}

Label label_fitted(const char *text, double width, double size)
{
    enum { LONGEST_END = 32 };
    const Span whole = span_of(text);
    if (whole.length < sizeof(Label) && text_width(text, size) <= width)
        return label_of("%s", text);
    for (size_t bytes = whole.length / 2 < LONGEST_END ? whole.length / 2 : LONGEST_END;; bytes--) {
        const char *end = span_end(whole) - (bytes > 0 ? bytes : 1);
        while (end > text && !starts_character(*end))
            end--;
        const Span start = span_shorten(whole, bytes > 0 ? bytes : 1);
        const Label label = label_of("%.*s…%.*s", (int)start.length, text, LONGEST_END + 4, end);
        if (bytes <= 1 || text_width(label.text, size) <= width)
            return whole.length > 2 ? label : label_of("%s", text);
    }
}

Label label_counted(uint64_t count, const char *noun)
{
    return label_of("%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}
