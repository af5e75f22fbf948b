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
bool subject_refute(const Subject *subject, TableKind kind, Fault *fault, const char *format, ...)
    PRINTF_LIKE(4, 5);

enum { OUTCOME_TEXT_SIZE = 40 };

/* Writes "a win by rule in 5 plies", and returns `text`. */
char *outcome_text(Reading outcome, TableKind kind, char text[OUTCOME_TEXT_SIZE]);

#endif
