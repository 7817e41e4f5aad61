/* Result files, read back. A file may hold several runs or shards, one after another. */
#ifndef RUNNER_RECORD_PARTS_H
#define RUNNER_RECORD_PARTS_H

#include "runner/record/json.h"

/* What one command wrote. */
typedef struct Part {
    const char *file;
    Header header; /* without a command if the records had none */
    Records records;
    bool unfinished;      /* its summary is missing, or its last line is cut short */
    bool has_other_lines; /* of types that were passed over */
} Part;

typedef LIST_OF(Part) Parts;

/* Adds at least one part. `file` must outlive the parts. */
bool parts_read(Parts *parts, const char *file, Source source, Memory *memory, Error *error);

/* The same from a file, where any error ends the program. */
void parts_load(Parts *parts, const char *path, Memory *memory);

/* Joins separate runs, or all the shards of one run or count. */
bool parts_merge(const Parts *parts, Memory *memory, Report *report, Error *error);

/* Finds records by some of their strings. A zeroed RecordIndex is empty. */
typedef struct RecordIndex {
    Names keys;
    LIST_OF(const Record *) records;
    Memory memory;
} RecordIndex;

enum { BY_SUITE = 1, BY_NAME = 2, BY_INPUT = 4, BY_SETTINGS = 8 };

/* Returns the record that has this one's key: itself, unless another was added before. */
const Record *index_add(RecordIndex *index, const Record *record, uint32_t by);

/* NULL if there is none. */
const Record *index_find(const RecordIndex *index, const Record *like, uint32_t by);

#endif
