#include "solve/film.h"

#include "core/names.h"

/* Of one picture, and of all the pictures of a trace as they are drawn. */
enum { MOST_FRAME_BYTES = 100 << 10, MOST_DRAWN_BYTES = 400 << 20 };

typedef LIST_OF(uint32_t) Numbers;

typedef struct Film {
    const Problem *problem;
    Scene scene;
    Memory memory;
    Names lines;
    Buffer text;
    Numbers shown, next; /* the lines of the last frame, and of the one at hand */
    Buffer frames;
} Film;

static void add_frame(Film *film, Picture *picture)
{
    buffer_truncate(&film->text, 0);
    picture_finish(picture, &film->text);
    film->next.count = 0;
    for (Span rest = {film->text.bytes, film->text.length}, line; span_cut(&rest, '\n', &line);) {
        const size_t place = film->next.count;
        const char *const before =
            place < film->shown.count ? names_at(&film->lines, film->shown.at[place]) : "";
        const uint32_t number =
            span_is(line, before) ? film->shown.at[place]
                                  : names_add(&film->lines, &film->memory, line.start, line.length);
        if (number == NO_NAME || !PUSH(&film->memory, film->next, number))
            return;
    }
    const Numbers old = film->shown, new = film->next;
    const size_t common = old.count < new.count ? old.count : new.count;
    size_t start = 0, kept = 0;
    while (start < common && old.at[start] == new.at[start])
        start++;
    while (start + kept < common && old.at[old.count - kept - 1] == new.at[new.count - kept - 1])
        kept++;
    json_open(&film->frames, NULL, '[');
    json_add_number(&film->frames, NULL, start);
    json_add_number(&film->frames, NULL, old.count - start - kept);
    for (size_t i = start; i < new.count - kept; i++)
        json_add_number(&film->frames, NULL, new.at[i]);
    json_close(&film->frames, ']');
    film->shown = new;
    film->next = old;
}

static void add_scene(Film *film)
{
    Picture picture = {0};
    film->problem->draw(&film->scene, &picture);
    add_frame(film, &picture);
}

/* The moves that stand at an event are those of the nodes above it, and of what was said in them.
 * `ends` has, for each open node, how many stand at its latest event. */
static bool move_to(Film *film, const Trace *trace, const TraceEvent *event, size_t *ends)
{
    PlacedList *const placed = &film->scene.placed;
    const bool starts_afresh = event->kind == EVENT_NODE || event->retracts;
    placed->count = !starts_afresh     ? ends[event->depth]
                    : event->depth > 0 ? ends[event->depth - 1]
                                       : 0;
    for (size_t i = 0; i < placed->count; i++)
        placed->at[i].fresh = false;
    for (size_t i = 0; i < event->move_count; i++)
        if (!PUSH(&film->memory, *placed,
                  ((Placed){trace->moves.at[event->first_move + i], true, event->guess && i == 0})))
            return false;
    ends[event->depth] = placed->count;
    film->scene.aim = event->aim;
    return true;
}

void film_write(const Problem *problem, const void *instance, const Witness *best,
                const Trace *trace, Buffer *out)
{
    Film film = {problem, .scene = {instance, .best = best}};
    Picture outcome = {0};
    size_t *ends, drawn = 0;
    json_open(&film.frames, NULL, '[');
    add_scene(&film);
    bool fits = film.text.length <= MOST_FRAME_BYTES &&
                ALLOCATE(&film.memory, ends, trace->profile.count + 1);
    for (size_t i = 0; fits && i < trace->events.count; i++) {
        fits = move_to(&film, trace, &trace->events.at[i], ends) &&
               (drawn += film.text.length) <= MOST_DRAWN_BYTES;
        add_scene(&film);
    }
    problem_draw(problem, instance, trace->has_witness ? &trace->witness : NULL, &outcome);
    add_frame(&film, &outcome);
    json_close(&film.frames, ']');
    out->failed |= film.memory.exhausted || film.text.failed || film.frames.failed;
    if (fits) {
        json_open(out, "film", '{');
        json_open(out, "lines", '[');
        for (uint32_t i = 0; i < film.lines.count; i++)
            json_add_text(out, NULL, names_at(&film.lines, i));
        json_close(out, ']');
        json_add_literal(out, "frames", film.frames.bytes);
        json_close(out, '}');
    }
    buffer_free(&film.text);
    buffer_free(&film.frames);
    memory_release(&film.memory);
}
