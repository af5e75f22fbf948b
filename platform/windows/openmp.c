/* MinGW's libgomp neither spins nor binds, and its threads get the stack that the program was
 * linked with. So there is nothing to set or to undo. */
#include "platform/openmp.h"

#include "platform/processor_groups.h"
#include "platform/windows/win32.h"

#include <pthread.h>
#include <stdlib.h>

static ProcessorGroups groups;
static KAFFINITY masks[MOST_PROCESSOR_GROUPS];

/* A process that was given a mask of its own keeps to it, and so to one group. */
static void list_groups(void) {
    DWORD_PTR own = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
    DWORD size = 0;
    GetLogicalProcessorInformationEx(RelationGroup, NULL, &size);
    SYSTEM_LOGICAL_PROCESSOR_INFORMATION_EX *facts = own == all && size > 0 ? malloc(size) : NULL;
    if (facts && GetLogicalProcessorInformationEx(RelationGroup, facts, &size)) {
        const PROCESSOR_GROUP_INFO *group = facts->Group.GroupInfo;
        for (; groups.count < facts->Group.ActiveGroupCount && groups.count < MOST_PROCESSOR_GROUPS;
             groups.count++, group++) {
            groups.processors[groups.count] = group->ActiveProcessorCount;
            masks[groups.count] = group->ActiveProcessorMask;
        }
    }
    free(facts);
}

void openmp_place_thread(void) {
    static atomic_bool listed;
    static _Thread_local bool placed;
    run_once(&listed, list_groups);
    if (groups.count < 2 || placed)
        return;
    placed = true;
    int group;
#pragma omp critical(placing_threads)
    group = processor_groups_choose(&groups);
    GROUP_AFFINITY place = {.Mask = masks[group], .Group = (WORD)group};
    SetThreadGroupAffinity(GetCurrentThread(), &place, NULL);
}

static void *enter_leader(void *context) {
    const Thread *thread = context;
    thread->run(thread->context);
    return NULL;
}

/* libgomp clears up after a leader in a destructor of winpthreads, which reads thread-local
 * variables. Only in a thread of winpthreads' own making does that run before they are freed.
 * In any other it can die with a lock held, for which the process then waits as it exits. */
bool openmp_start_thread(Thread *thread) {
    return pthread_create(&thread->handle, NULL, enter_leader, thread) == 0;
}

void openmp_join_thread(Thread *thread) {
    pthread_join(thread->handle, NULL);
}

void openmp_restore_environment(void) {}

void openmp_unbind(void) {}

/* Windows has no limit on threads but that of memory. */
int openmp_spare_threads(int wanted) {
    return wanted;
}
