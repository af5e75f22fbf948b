#include "gen/run/unfinished.h"

#include "gen/resuming.h"
#include "probe/format.h"

#include <math.h>
#include <string.h>

/* What the files say. */
typedef struct {
    Grid planned;
    Milestone saved;
    bool locked;
    LockNews news;
} Traces;

static bool read_traces(const ScratchFolder *scratch, const Material *material, Traces *traces,
                        Fault *fault) {
    traces->saved = (Milestone){0};
    traces->locked = table_lock_is_held(scratch->tables, material, &traces->news);
    Checkpoint checkpoint;
    bool ok =
        checkpoint_init(&checkpoint, scratch->path, material, scratch->progress_extension, fault) &&
        (file_is_absent(checkpoint.path) ||
         (grid_plan(&traces->planned, material, fault) &&
          checkpoint_peek(&checkpoint, &traces->planned, &traces->saved, fault)));
    checkpoint_free(&checkpoint);
    return ok;
}

static Unfinished judge(const Traces *traces, unsigned kinds, unsigned written) {
    unsigned missing = kinds & ~written;
    if (!missing || (!traces->saved.kinds && !traces->locked))
        return (Unfinished){0};
    Unfinished state = {.begun = true, .running = traces->locked};
    if (traces->saved.kinds)
        state.share = share_at_milestone(&traces->planned, kinds, written, &traces->saved);
    /* The holder's share counts files that it has written, so it is true only of its own kinds. */
    if ((traces->news.kinds | written) == kinds)
        state.share = fmax(state.share, fmin(traces->news.share, SHARE_BEFORE_SYNC));
    return state;
}

bool unfinished_kinds(const ScratchFolder *scratch, const Material *material, unsigned kinds,
                      Unfinished *state, Fault *fault) {
    Traces traces;
    bool ok = read_traces(scratch, material, &traces, fault);
    *state = ok ? judge(&traces, kinds, 0) : (Unfinished){0};
    return ok;
}

bool unfinished_table(const ScratchFolder *scratch, const Material *material, unsigned present,
                      Unfinished *state, Fault *fault) {
    Traces traces;
    bool ok = read_traces(scratch, material, &traces, fault);
    unsigned kinds = present | (traces.news.kinds ? traces.news.kinds : traces.saved.kinds);
    *state = ok ? judge(&traces, kinds | 1U << TABLE_WDL, present) : (Unfinished){0};
    return ok;
}

typedef struct {
    const char *extension;
    MaterialVisitor *visit;
    void *context;
} TraceSearch;

static bool visit_if_traced(void *context, const char *name, Fault *fault) {
    const TraceSearch *search = context;
    Material material;
    const char *extension = table_name_read(name, &material);
    return !extension || strcmp(extension, search->extension) != 0 ||
           search->visit(search->context, &material, fault);
}

bool unfinished_visit(const ScratchFolder *scratch, MaterialVisitor *visit, void *context,
                      Fault *fault) {
    TraceSearch locks = {"lock", visit, context};
    TraceSearch saves = {scratch->progress_extension, visit, context};
    return folder_list(scratch->tables, visit_if_traced, &locks, fault) &&
           folder_list(scratch->path, visit_if_traced, &saves, fault);
}
