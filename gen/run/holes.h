/* The holes of a folder: files that the tables below a table lack, although it has their kind. */
#ifndef GEN_RUN_HOLES_H
#define GEN_RUN_HOLES_H

#include "probe/tables.h"

typedef struct {
    Material material;
    unsigned kinds;       /* of the files that it has */
    unsigned kinds_below; /* that every table below it has */
    unsigned kinds_above; /* that some table above it has */
} Neighbourhood;

/* Some tables, and all below them. */
typedef struct {
    Neighbourhood *tables; /* each after those below it */
    size_t count;
} Holes;

/* It goes by the names of the files. holes_free is due either way. */
bool holes_find(Holes *holes, const Tables *tables, const Material *tops, size_t top_count,
                Fault *fault);
void holes_free(Holes *holes);

/* The material must be among them, as stored. */
Neighbourhood *holes_around(const Holes *holes, const Material *material);

#endif
