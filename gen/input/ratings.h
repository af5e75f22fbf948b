/* What captures come to, by the values of the positions that they lead to. */
#ifndef GEN_INPUT_RATINGS_H
#define GEN_INPUT_RATINGS_H

#include "gen/input/lookup.h"
#include "gen/storage/solution.h"

/* The key of a capture that wins or loses is twice its cost, plus 1 if it is by rule. Odd costs
 * win. The last four keys come after all of those. */
typedef uint32_t Key;
typedef uint16_t ShortKey;
enum {
    QUICKEST_WIN = 2,
    BY_DISTANCE = UINT16_MAX - 3, /* the distance has yet to be read */
    CONTRADICTED,                 /* by another file, or by the file's own header */
    LEFT_OUT,                     /* it counts as no move at all */
    DRAWS,
};

static inline Decision key_decision(Key key) {
    return (Decision)((key / 2 % 2 ? WON : LOST) + key % 2);
}

/* One more than the greatest key of a win or loss that a table can give. */
Key key_limit(const Subtable *table);

/* The key of a capture, by the result of the position that it leads to. */
Key key_by_result(const Subtable *table, Result reached);

/* Where that is BY_DISTANCE: the file to read, and the key by its symbol. */
const Decoded *distances_of(const Subtable *table, Result reached);
Key key_by_distance(const Symbol *symbol, Result reached);

typedef struct {
    Key key;
    Bitboard lanes;
} Rating;

/* Rates the captures by which some lanes reach a scene that still has a lane, and leaves out those
 * that lose for a lane that is `safe` anyway. Returns the number of ratings, which is never more
 * than POINTS, or 0 on a fault. */
int rate_captures(SubtableLookup *lookup, const Scene *after, Bitboard lanes, Bitboard safe,
                  Rating *ratings, Fault *fault);

#endif
