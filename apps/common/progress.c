#include "apps/common/progress.h"

#include "apps/common/ending_name.h"
#include "apps/common/format.h"
#include "apps/common/json.h"
#include "apps/common/language/reason.h"
#include "apps/common/language/say.h"
#include "board/notation/unicode.h"
#include "gen/run/folder.h"
#include "gen/run/run.h"
#include "platform/terminal.h"

#include <math.h>

/* Between status lines: where one replaces the other, and where they pile up. */
static const double TERMINAL_STATUS_SECONDS = 0.15, LOG_STATUS_SECONDS = 60;

typedef struct {
    const Plan *plan;
    ProgressStyle style;
    RunTotals totals;
    StatusLine status;
} Progress;

/* The bytes of as many whole characters as fit. */
static int bytes_within(const char *text, int columns) {
    const char *end = text;
    for (const char *next = text; *end; end = next) {
        columns -= text_width(rune_write(rune_next(&next), (char[RUNE_TEXT_SIZE]){0}));
        if (columns < 0)
            break;
    }
    return (int)(end - text);
}

void status_show(StatusLine *status, double seconds, const char *text) {
    if (seconds - status->last_said < TERMINAL_STATUS_SECONDS)
        return;
    status->shown = terminal_takes_escapes(stderr);
    if (status->shown)
        fprintf(stderr, "\r%.*s\033[K", bytes_within(text, terminal_columns(stderr) - 1), text);
    else if (seconds - status->last_said >= LOG_STATUS_SECONDS)
        fprintf(stderr, "%s\n", text);
    else
        return;
    status->last_said = seconds;
}

void status_clear(StatusLine *status) {
    if (status->shown)
        fputs("\r\033[K", stderr);
    status->shown = false;
}

enum { STATUS_SIZE = 300 };

static void word_status(const Plan *plan, const RunEvent *event, char line[STATUS_SIZE]) {
    int percent = (int)(event->share * 100);
    if (!event->table) {
        say_into(line, STATUS_SIZE, "%3d%%  %zu of %zu done, waiting for another gen", percent,
                 event->tables_done, plan->count);
        return;
    }
    const char *name = ENDING_TEXT(&event->table->material);
    int table_percent = (int)(event->table_share * 100);
    if (event->seconds_left < 0)
        say_into(line, STATUS_SIZE, "%3d%%  %zu of %zu done; %s %d%%", percent, event->tables_done,
                 plan->count, name, table_percent);
    else if (event->table_seconds_left < 0)
        say_into(line, STATUS_SIZE, "%3d%%  %zu of %zu done, about %s left; %s %d%%", percent,
                 event->tables_done, plan->count, SECONDS_TEXT(event->seconds_left), name,
                 table_percent);
    else
        say_into(line, STATUS_SIZE, "%3d%%  %zu of %zu done, about %s left; %s %d%%, %s left",
                 percent, event->tables_done, plan->count,
                 SECONDS_TEXT(fmax(event->seconds_left, event->table_seconds_left)), name,
                 table_percent, SECONDS_TEXT(event->table_seconds_left));
}

static void show_status(Progress *progress, const RunEvent *event) {
    char line[STATUS_SIZE];
    word_status(progress->plan, event, line);
    status_show(&progress->status, event->seconds, line);
}

static uint64_t bytes_written(const Plan *plan, const RunEvent *event) {
    uint64_t bytes = 0;
    for (int kind = 0; kind < TABLE_KINDS; kind++)
        if (event->kinds & 1U << kind)
            bytes += folder_file_bytes(plan->settings.folders[0], &event->table->material,
                                       table_kind_name((TableKind)kind));
    return bytes;
}

static void print_news(const RunEvent *event, const char *news) {
    char name[MATERIAL_NAME_SIZE];
    fprintf(stderr, "%-16s %s", material_name(&event->table->material, name), news);
    end_row_of(stderr, &event->table->material);
}

static void tell(const Progress *progress, const RunEvent *event, const char *news) {
    if (!progress->style.quiet)
        print_news(event, translated(news));
}

/* Lost work is no mere progress, so even a quiet run tells of it. */
static void note_start(const Progress *progress, const RunEvent *event) {
    const Resumption *resumption = event->resumption;
    if (resumption->resumes)
        tell(progress, event,
             SAID("has saved progress, and resumes at %d%%", (int)(resumption->share * 100)));
    if (resumption->setback.part_count > 0)
        print_news(event, reason_words(&resumption->setback, (char[REASON_SIZE]){0}));
    if (plan_table_spills(progress->plan, event->table))
        tell(progress, event, "is larger than the memory allowed, and will spill to disk");
}

static void note_built(Progress *progress, const RunEvent *event) {
    uint64_t bytes = bytes_written(progress->plan, event);
    progress->totals.built++;
    progress->totals.bytes += bytes;
    char kinds[KINDS_TEXT_SIZE];
    char news[160];
    say_into(news, sizeof news, "%-11s %10s %8s  (%zu of %zu)", kinds_text(event->kinds, kinds),
             BYTES_TEXT(bytes), SECONDS_TEXT(event->table_seconds), event->tables_done,
             progress->plan->count);
    tell(progress, event, news);
    if (progress->style.json)
        json_print_line(json_pack("{ss so so sI si sf sf sb}", "event", "built", "material",
                                  json_material(&event->table->material), "kinds",
                                  json_kinds(event->kinds), "bytes", (json_int_t)bytes, "threads",
                                  event->threads, "seconds", event->table_seconds, "serial_seconds",
                                  event->serial_seconds, "resumed", event->resumption->resumes));
}

static void note_event(void *context, const RunEvent *event) {
    Progress *progress = context;
    progress->totals.seconds = event->seconds;
    if (event->kind != RUN_PROGRESS)
        status_clear(&progress->status);
    switch (event->kind) {
    case RUN_STARTED:
        note_start(progress, event);
        break;
    case RUN_BUILT:
        note_built(progress, event);
        break;
    case RUN_WAITING:
        tell(progress, event, "is being built by another gen");
        break;
    case RUN_FOUND:
        tell(progress, event, "was built by another gen");
        break;
    case RUN_PROGRESS:
        if (!progress->style.quiet)
            show_status(progress, event);
        if (progress->style.json_shares)
            json_print_line(json_pack("{ss sf sf}", "event", "progress", "share", event->share,
                                      "seconds_left", event->seconds_left));
        break;
    }
}

bool run_with_progress(const Plan *plan, ProgressStyle style, RunTotals *totals, Fault *fault) {
    Progress progress = {.plan = plan, .style = style};
    bool ok = plan_run(plan, &(RunObserver){note_event, &progress}, fault);
    status_clear(&progress.status);
    if (!ok && fault && style.json_shares)
        json_print_line(
            json_pack("{ss so so}", "event", "failed", "error", json_text(FAULT_TEXT(fault)),
                      "error_in_chinese",
                      json_text(reason_in_chinese(&fault->message, (char[REASON_SIZE]){0}))));
    if (totals)
        *totals = progress.totals;
    return ok;
}
