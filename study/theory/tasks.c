#include "study/theory/tasks.h"

#include <stdatomic.h>

typedef struct {
    const Inquiry *inquiry;
    ScanStage stage;
    LoopBody *body;
    void *context;
    uint64_t count;
    atomic_uint_fast64_t done;
} Tasks;

static bool run_task(void *context, int thread, uint64_t task, Fault *fault) {
    Tasks *tasks = context;
    const Inquiry *inquiry = tasks->inquiry;
    bool ok = tasks->body(tasks->context, thread, task, fault);
    uint64_t done = ++tasks->done;
    if (thread == 0 && inquiry->observe)
        inquiry->observe(inquiry->observer, tasks->stage, (double)done / (double)tasks->count);
    return ok;
}

bool run_tasks(const Inquiry *inquiry, ScanStage stage, uint64_t count, LoopBody *body,
               void *context, Fault *fault) {
    Tasks tasks = {inquiry, stage, body, context, count, 0};
    ThreadTeam *team = count > 1 ? parallel_begin(inquiry->threads) : NULL;
    bool ok = parallel_for(team, count, run_task, &tasks, fault);
    parallel_end(team);
    return ok;
}
