/* The large buffers of a build. Under a memory limit, a buffer that the build can do without is
 * refused once there is no room. One that it needs is then mapped from a nameless file, whose pages
 * are let go whenever the process nears the limit. */
#ifndef GEN_MEMORY_WORKSPACE_H
#define GEN_MEMORY_WORKSPACE_H

#include "gen/memory/stock.h"
#include "platform/fault.h"

#include <stddef.h>
#include <stdint.h>

typedef struct Workspace Workspace;

/* `limit` is a ceiling on the resident bytes of the whole process, or 0 for none. Workspaces used
 * side by side have none: their owner keeps the sum of the estimates within bounds. A workspace
 * is for one build. */
Workspace *workspace_new(uint64_t limit, const char *spill_folder);
void workspace_free(Workspace *workspace);

uint64_t workspace_limit(const Workspace *workspace);

/* Has a new workspace take its pages from a stock that outlasts it. */
void workspace_share_stock(Workspace *workspace, PageStock *stock);

/* What a build expects to use, in bytes. */
typedef struct {
    uint64_t ordinary; /* what does not come from the workspace, and so cannot spill */
    uint64_t planes;   /* what every iteration reads all over */
    uint64_t often;    /* about the most at one time from workspace_take, planes included */
    uint64_t reserve;  /* what is kept free for that, since it varies with the values */
    uint64_t stride;   /* the most that all threads touch between calls of workspace_trim */
} MemoryNeeds;

static inline uint64_t least_limit(const MemoryNeeds *needs) {
    return needs->ordinary + needs->stride + needs->stride / 4;
}

typedef struct {
    uint64_t all, optional; /* for buffers in memory, and for the optional ones among them */
    uint64_t high_water;    /* resident bytes at which spilled pages are let go */
} MemoryRoom;

MemoryRoom room_under(uint64_t limit, const MemoryNeeds *needs);

/* Shares out the limit for the next build. Fails if it is below least_limit. */
bool workspace_plan(Workspace *workspace, const MemoryNeeds *needs, Fault *fault);

/* Not zeroed, and aligned to a page; NULL on a fault. It and the rest are thread-safe. */
void *workspace_take(Workspace *workspace, size_t bytes, Fault *fault);

/* The same, but NULL unless it fits beside all that the plan expects of workspace_take. */
void *workspace_take_if_spare(Workspace *workspace, size_t bytes);

/* How much a task should take that can work in parts of any size. */
uint64_t workspace_allowance(Workspace *workspace);

/* Whether any of its buffers is paged through a file. */
bool workspace_is_paging(const Workspace *workspace);

/* Accepts NULL. */
void workspace_give_back(Workspace *workspace, void *buffer);

/* Fails if the spill folder is itself in memory, and so many bytes there break the limit. */
bool workspace_check_scratch(const Workspace *workspace, uint64_t bytes, Fault *fault);

/* Lets go of the memory that was given back, unless it went to a shared stock. */
void workspace_drop_spares(Workspace *workspace);

/* To be called between small pieces of work. Costs nothing unless something has spilled.
 * `last_look` is the calling thread's, and starts as 0. */
void workspace_trim(Workspace *workspace, double *last_look);

#endif
