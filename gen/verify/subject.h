/* A table under examination. */
#ifndef GEN_VERIFY_SUBJECT_H
#define GEN_VERIFY_SUBJECT_H

#include "gen/verify/move_value.h"

typedef struct {
    Tables *tables;
    Material material; /* as stored */
    unsigned kinds;    /* the files that it has */
    const TableFile *files[TABLE_KINDS];
} Subject;

/* Opens every file that the material has. The WDL file must be one. */
bool subject_open(Subject *subject, Tables *tables, const Material *material, Fault *fault);

/* Records a FAULT_DAMAGED that names one of the files, and returns false. */
bool subject_refute(const Subject *subject, TableKind kind, Fault *fault, const Message *cause);

/* Makes "a win by rule in 5 plies", and returns `message`. */
Message *outcome_message(Reading outcome, TableKind kind, Message *message);
#define OUTCOME(outcome, kind) outcome_message(outcome, kind, &(Message){0})

#endif
