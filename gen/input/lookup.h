/* Reads the positions of a scene from a sub-table, a word at a time. */
#ifndef GEN_INPUT_LOOKUP_H
#define GEN_INPUT_LOOKUP_H

#include "gen/input/subtable.h"

/* The kings and guards are a file's fastest digits. So in most files each lane of a word has a row
 * of its own, and the words around it are other entries of the same rows. These are those rows. */
typedef struct {
    const Decoded *decoded;
    uint32_t forgettings; /* of that, when they were found */
    uint64_t first;       /* the number of their first entry, but for the lane's group */
    uint64_t group;       /* which that is, where its other pieces stand, and whether mirrored */
    Bitboard known;
    const uint8_t *rows[BITBOARD_BITS];
} LaneRows;

/* The last that one worker's lookups have used. It starts as zero. */
enum { RECENT_BITS = 6 };
typedef struct {
    LaneRows each[1 << RECENT_BITS];
} RecentRows;

/* A lookup keeps the placements of its last scene, since the next one of a row is much like it.
 * All its scenes must have one and the same lane. It starts as zero but for the first three
 * members. */
typedef struct {
    const Subtable *table;
    Decoder decoder;
    RecentRows *recent;
    Point points[MAX_GROUPS][sizeof(uint64_t)];
    uint32_t placements[2][MAX_GROUPS]; /* as they stand, and mirrored; 0 for the lane's group */
    int moving;                         /* the lane's group */
    int lane_place;                     /* among that group's points */
    Bitboard known;                     /* the lanes that have their group's placement below */
    uint32_t lane_placements[2][BITBOARD_BITS];
} SubtableLookup;

/* The lanes whose positions have one value. */
typedef struct {
    const Symbol *symbol;
    Bitboard lanes;
} Portion;

void lookup_scene(SubtableLookup *lookup, const Scene *scene);

/* Splits one or more of that scene's lanes by their value in one of the table's files. Returns the
 * number of portions, or 0 if an entry stands for no value. */
int lookup_values(SubtableLookup *lookup, const Decoded *decoded, Bitboard lanes,
                  Portion portions[POINTS + 1]);

#endif
