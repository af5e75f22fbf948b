/* A finished table, read by blocks for one side to move. */
#ifndef GEN_INPUT_SUBTABLE_H
#define GEN_INPUT_SUBTABLE_H

#include "gen/input/decoded.h"

typedef struct {
    const char *const *folders;
    int folder_count;
    const char *scratch;
    TableKind kind;   /* the file to read as well as WDL, or TABLE_WDL for none */
    const char *path; /* if not NULL, where the file of that kind is, in place of the folders */
} SubtableSource;

typedef struct {
    Side side; /* of the stored table */
    TableFile wdl_file, distance_file;
    Decoded wdl, distances; /* neither, if no attacker is left */
    /* The distances that the DTM file omits, once restore_wins has worked them out. */
    Decoded wins;
    Section wins_section;
    /* The stored table's groups, with the sides and slots that they have in the solver's cast. */
    int group_count;
    Group groups[MAX_GROUPS];
    int first_slot[MAX_GROUPS], end_slot[MAX_GROUPS];
} Subtable;

/* Opens the table of a material, either way round, that has some or all of the cast's pieces.
 * subtable_free is needed even on a fault. */
bool subtable_open(Subtable *table, const Material *material, Side to_move, const Cast *cast,
                   const SubtableSource *source, Fault *fault);
void subtable_free(Subtable *table);

/* Opens the table that each kind of capture by `mover` leads to. They start zeroed. */
bool subtables_open(Subtable tables[KINDS], const Grid *grid, Side mover,
                    const SubtableSource *source, Fault *fault);
void subtables_free(Subtable tables[KINDS]);

/* Records that the table's files contradict each other, and returns false. */
bool subtable_is_inconsistent(const Subtable *table, Fault *fault);

#endif
