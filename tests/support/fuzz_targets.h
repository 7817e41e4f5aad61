/* Feeds any bytes to one of our readers, and aborts if it breaks a promise. The fuzzer calls this,
 * and so does the test that replays what the fuzzer has found. */
#ifndef TESTS_SUPPORT_FUZZ_TARGETS_H
#define TESTS_SUPPORT_FUZZ_TARGETS_H

#include "problems/text/span.h"

/* `target` is a problem's name, "answer", "case-file" or "results". Returns whether the bytes were
 * accepted. */
bool fuzz_reader(const char *target, Span bytes);

#endif
