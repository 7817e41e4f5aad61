/* The library, as the playground's worker sees it (engine.js). Each call gets a fresh instance of
 * the module, so nothing need be freed. What comes out is JSON lines. */
#ifndef PLAYGROUND_ENGINE_H
#define PLAYGROUND_ENGINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* ---- For the worker to call ---- */

/* A `problem` line for each problem, with its solvers and their rules. */
void engine_describe(void);

/* The lines of `study --format jsonl --trace`, and one for each `warning` and `error`. A comma
 * follows each of the `solvers`. Each search gets `seconds`, and `nodes` unless that is 0. */
void engine_study(const char *problem, const char *solvers, const char *text, bool counts,
                  bool measures_rules, double seconds, double nodes);

/* ---- From the worker ---- */

void worker_write(const char *bytes, size_t length);
void worker_progress(uint32_t searches_done, double nodes);

#endif
