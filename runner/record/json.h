/* Records as JSON lines. docs/results.md defines the format. */
#ifndef RUNNER_RECORD_JSON_H
#define RUNNER_RECORD_JSON_H

#include <jansson.h>

#include "problems/text/json.h"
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

/* Adds the keys that tell which case it is to an open line. */
void record_add_case(const Record *record, Buffer *out);

/* The first leaves the line open, for more keys. */
void record_open_line(const Record *record, Buffer *out);
void record_write(const Record *record, Buffer *out);

void header_write(const Header *header, Buffer *out);
void summary_write(const uint64_t verdicts[VERDICT_KINDS], Buffer *out);

/* A copy with its own strings. */
Record record_copy(const Record *record, Memory *memory);

/* The strings come from `memory`. Unknown keys are passed over. */
bool record_from_json(const json_t *object, Memory *memory, Record *record, Error *error);
bool header_from_json(const json_t *object, Memory *memory, Header *header, Error *error);

#endif
