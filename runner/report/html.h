/* Pages that open offline. Each is a file of web/ with JSON lines in it, which its scripts draw. */
#ifndef RUNNER_REPORT_HTML_H
#define RUNNER_REPORT_HTML_H

#include "runner/record/json.h"

/* `json_lines` are those of runner/report/study.h. The page of a run is a ReportWriter. */
void html_write_study(Span json_lines, Buffer *out);

#endif
