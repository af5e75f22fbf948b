/* Reads the positions of a scene from a sub-table, a word at a time. */
#ifndef GEN_INPUT_LOOKUP_H
#define GEN_INPUT_LOOKUP_H

#include "gen/input/subtable.h"

/* A lookup keeps the placements of its last scene, since the next one of a row is much like it.
 * All its scenes must have one and the same lane. It starts as zero but for the first three
 * members. */
typedef struct {
    const Subtable *table;
    Decoder decoder;
    Bitboard *bins; /* one for each symbol of any of its files, all empty between calls */
    Point points[MAX_GROUPS][sizeof(uint64_t)];
    uint32_t placements[2][MAX_GROUPS]; /* as they stand, and mirrored; 0 for the lane's group */
    int moving;                         /* the lane's group */
    int lane_place;                     /* among that group's points */
    Bitboard known;                     /* the lanes that have their group's placement below */
    uint32_t lane_placements[2][BITBOARD_BITS];
    RecentRows of_wdl, of_distances, of_wins;
} SubtableLookup;

/* The lanes whose positions have one value. */
typedef struct {
    const Symbol *symbol;
    Bitboard lanes;
} Portion;

/* Turns to these lanes of a scene. */
void lookup_scene(SubtableLookup *lookup, const Scene *scene, Bitboard lanes);

/* Splits one or more of those lanes by their value in one of the table's files. Returns the number
 * of portions, or 0 if an entry stands for no value. */
int lookup_values(SubtableLookup *lookup, const Decoded *decoded, Bitboard lanes,
                  Portion portions[POINTS + 1]);

#endif
