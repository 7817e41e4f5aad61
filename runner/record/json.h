/* Records as JSON lines. docs/results.md defines the format. */
#ifndef RUNNER_RECORD_JSON_H
#define RUNNER_RECORD_JSON_H

#include <jansson.h>

#include "runner/record/record.h"

enum { RESULTS_FORMAT_VERSION = 1 };

/* The first line of a result file. */
typedef struct Header {
    const char *command;      /* "run" or "solve" */
    uint64_t shard, shards;   /* both 0 unless it is a shard */
    uint64_t cases;           /* of a run, in all its shards */
    const char *selection;    /* a hash of those cases and their settings */
    const char *program_hash; /* of what a shard judged */
    const char *version;      /* of the release that wrote it; NULL for this one */
} Header;

/* One difference from the baseline. */
typedef struct Change {
    const Record *record; /* the baseline's, if the case has vanished */
    bool worse;
    const char *text;
} Change;

typedef LIST_OF(Change) Changes;

/* All that a report is made from. */
typedef struct Report {
    Header header;
    Records records;
    bool unfinished; /* the run was stopped, and cases are missing */
    bool has_baseline;
    Changes changes; /* in the order of the records, and then those of vanished cases */
    bool verbose, coloured;
} Report;

/* A JSON string for any bytes: those that are not UTF-8 are spelt out. */
json_t *json_text(const char *text);

/* The text as it is after being written to a result file and read back. */
void add_as_utf8(Buffer *out, const char *text);

/* Writes the value on one line, and releases it. */
void json_write_line(json_t *value, Buffer *out);

json_t *record_to_json(const Record *record);
void header_write(const Header *header, Buffer *out);
void summary_write(const uint64_t verdicts[VERDICT_KINDS], Buffer *out);

/* A copy with its own strings. */
Record record_copy(const Record *record, Memory *memory);

/* The strings come from `memory`. Unknown keys are passed over. */
bool record_from_json(const json_t *object, Memory *memory, Record *record, Error *error);
bool header_from_json(const json_t *object, Memory *memory, Header *header, Error *error);

#endif
