/* `solve --format svg`: a picture of each solution, all on one sheet. */
#include "runner/cli/solving.h"

#include <math.h>

#include "problems/styles.h"
#include "runner/base/console.h"
#include "runner/base/escape.h"

enum { MOST_PICTURES = 10000, SHEET_MIB = 256, GAP = 16, WORDS = 20, WIDEST = 1600 };

void sheet_add(Solving *solving, const Witness *witness, const char *remark)
{
    Sheet *const sheet = &solving->sheet;
    const Problem *const problem = solving->problem;
    Picture picture = {0};
    Buffer words = {0};
    if (sheet->pictures.count == MOST_PICTURES || sheet->text.length >> 20 >= SHEET_MIB)
        exit_with_message(
            "a sheet holds up to %d pictures, and %d MiB; give fewer instances, or --max-solutions",
            MOST_PICTURES, SHEET_MIB);
    problem_draw(problem, solving->instance, witness, &picture);
    escape_markup(&words, remark                       ? remark
                          : solving_minimises(solving) ? buffer_text(&picture.caption)
                                                       : "");
    picture_finish(&picture, &sheet->text);
    check_alloc(!sheet->text.failed);
    const Sheeted added = {sheet->text.length, copy_and_free(solving->options->memory, &words)};
    APPEND(solving->options->memory, sheet->pictures, added);
    sheet->width = fmax(sheet->width, picture.width);
    sheet->height = fmax(sheet->height, picture.height);
}

/* Each gets the room of the largest. Where there are several, each has its number below it. */
void sheet_print(Sheet *sheet)
{
    Buffer *const out = console_out();
    const size_t count = sheet->pictures.count;
    if (count == 0)
        return;
    const double across = fmax(sheet->width, 110) + GAP, down = sheet->height + WORDS + GAP;
    const size_t columns = (size_t)fmax(fmin(ceil(sqrt((double)count)), floor(WIDEST / across)), 1);
    const double width = (double)columns * across + GAP,
                 height = ceil((double)count / (double)columns) * down + GAP;
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
                  "viewBox=\"0 0 %.0f %.0f\" "
                  "font-family=\"system-ui, Helvetica, Arial, sans-serif\" font-size=\"12\">\n"
                  "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
                  width, height, width, height);
    for (size_t i = 0, start = 0; i < count; start = sheet->pictures.at[i++].end) {
        const Sheeted each = sheet->pictures.at[i];
        const size_t row = i / columns;
        buffer_printf(out, "<g transform=\"translate(%.0f %.0f)\">\n",
                      GAP + (double)(i % columns) * across, GAP + (double)row * down);
        buffer_add(out, sheet->text.bytes + start, each.end - start);
        buffer_printf(out, "<text x=\"4\" y=\"%.0f\"" FILL(QUIET) ">%s%s</text></g>\n",
                      sheet->height + 14, count > 1 ? label_of("%zu: ", i + 1).text : "",
                      each.words);
        console_flush_if_full();
    }
    buffer_add_text(out, "</svg>\n");
    buffer_free(&sheet->text);
}
