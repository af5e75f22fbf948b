/* Tables that were begun and are not finished, as anyone can see them who may read the folders. */
#ifndef GEN_RUN_UNFINISHED_H
#define GEN_RUN_UNFINISHED_H

#include "gen/run/complete_set.h"
#include "gen/run/scratch.h"

typedef struct {
    bool begun; /* if not, the rest is zero too */
    bool running;
    double share; /* where it is now if it is running, and otherwise where it was saved */
} Unfinished;

/* How far a build of these missing `kinds` has come. */
bool unfinished_kinds(const ScratchFolder *scratch, const Material *material, unsigned kinds,
                      Unfinished *state, Fault *fault);

/* How far a table has come with whatever was last asked of it, given the kinds that it has. */
bool unfinished_table(const ScratchFolder *scratch, const Material *material, unsigned present,
                      Unfinished *state, Fault *fault);

/* Visits each material that has a lock or saved progress, some of them twice. */
bool unfinished_visit(const ScratchFolder *scratch, MaterialVisitor *visit, void *context,
                      Fault *fault);

#endif
