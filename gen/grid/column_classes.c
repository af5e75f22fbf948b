#include "gen/grid/column_classes.h"

#include "board/scene/steps.h"
#include "platform/amounts.h"
#include "platform/memory.h"

#include <stdlib.h>

enum { BUCKET_BITS = 12, BUCKETS = 1 << BUCKET_BITS };
_Static_assert(BUCKETS - MOST_CLASSES > 0, "a search always ends at an empty bucket");

ClassCache *class_cache_new(const Axis *columns, const Cast *cast, int lane_slot) {
    ClassCache *cache = calloc(1, sizeof *cache);
    if (cache) {
        cache->columns = columns;
        cache->cast = cast;
        cache->lane_slot = lane_slot;
    }
    return cache;
}

static void classes_free(ColumnClasses *classes) {
    if (classes)
        memory_free_aligned((void *)classes->examples.words);
    free(classes);
}

void class_cache_free(ClassCache *cache) {
    for (int slot = 0; cache && slot < MAX_SLOTS; slot++)
        for (int point = 0; point < POINTS; point++)
            classes_free(cache->known[slot][point]);
    free(cache);
}

/* A prey, and the pieces that may attack it. */
typedef struct {
    int prey;
    int hunters[MAX_SLOTS], hunter_count;
    Piece pieces[MAX_SLOTS];
} Hunters;

static Hunters list_hunters(const ClassCache *cache, int prey) {
    const Cast *cast = cache->cast;
    Side enemy = opponent(piece_side(cast->pieces[prey]));
    Hunters found = {.prey = prey};
    for (int slot = cast->first[enemy]; slot < cast->first[enemy + 1]; slot++) {
        Kind kind = piece_kind(cast->pieces[slot]);
        if (piece_kind(cast->pieces[prey]) == KING ? kind != KING && !is_attacker(kind)
                                                   : slot != cache->lane_slot)
            continue;
        found.hunters[found.hunter_count] = slot;
        found.pieces[found.hunter_count++] = cast->pieces[slot];
    }
    return found;
}

/* The points on which another piece can block a hunter's attack on this one, or be its screen. */
static Bitboard ways_to(Piece hunter, Point point) {
    switch (piece_kind(hunter)) {
    case KING:
        return geometry.lines[point].file_points;
    case HORSE:
        return step_sideways(step_vertically(geometry.point[point]));
    case SOLDIER:
        return NO_POINTS;
    default:
        return geometry.targets[hunter][point];
    }
}

/* What is left of a column without the pieces that play no part. A hunter that is out of line has
 * point 0, as if it were in the row, and the others have one more than theirs. */
static Place essence_of(const Hunters *hunters, const Place *column, Point in_row) {
    Point point = column->at[hunters->prey] | in_row;
    Place essence = {NO_POINTS, {0}};
    essence.at[hunters->prey] = point;
    for (int h = 0; h < hunters->hunter_count; h++) {
        Piece piece = hunters->pieces[h];
        Point from = column->at[hunters->hunters[h]];
        essence.occupied |= column->occupied & ways_to(piece, point);
        if (piece_kind(piece) == KING ? file_of(from) == file_of(point)
                                      : geometry.links[point][from].pieces >> piece & 1)
            essence.at[hunters->hunters[h]] = (Point)(from + 1);
    }
    return essence;
}

static uint32_t bucket_of(const Place *essence) {
    uint64_t parts[sizeof *essence / sizeof(uint64_t)];
    memcpy(parts, essence, sizeof parts);
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        hash = (hash >> 32 ^ hash ^ parts[i]) * 0x9e3779b97f4a7c15U;
    return (uint32_t)(hash >> (64 - BUCKET_BITS));
}

static bool is_same(const Place *a, const Place *b) {
    return !bitboard_any(a->occupied ^ b->occupied) && memcmp(a->at, b->at, sizeof a->at) == 0;
}

/* Returns the number of classes, or 0 if there are more than `most`. */
static uint32_t sort_columns(const ClassCache *cache, int prey, Point in_row, uint32_t most,
                             Place *essences, Bitboard *examples, uint16_t *of_column) {
    Hunters hunters = list_hunters(cache, prey);
    uint16_t buckets[BUCKETS] = {0}; /* one more than a class */
    uint32_t count = 0;
    for (uint32_t column = 0; column < cache->columns->size; column++) {
        Place essence = essence_of(&hunters, &cache->columns->places[column], in_row);
        uint32_t bucket = bucket_of(&essence);
        while (buckets[bucket] && !is_same(&essences[buckets[bucket] - 1], &essence))
            bucket = (bucket + 1) % BUCKETS;
        if (!buckets[bucket]) {
            if (count == most)
                return 0;
            essences[count] = essence;
            examples[count] = listed_word(column, NO_POINTS);
            buckets[bucket] = (uint16_t)++count;
        }
        of_column[column] = (uint16_t)(buckets[bucket] - 1);
    }
    return count;
}

static ColumnClasses *classes_new(const ClassCache *cache, int prey, Point in_row) {
    uint32_t width = cache->columns->size;
    uint32_t most = (uint32_t)smaller(width * 3 / 4 + 1, MOST_CLASSES);
    ColumnClasses *classes = malloc(sizeof *classes + width * sizeof *classes->of_column);
    Place *essences = memory_aligned(64, most * (sizeof(Place) + sizeof(Bitboard)));
    Bitboard *examples = NULL;
    if (classes && essences) {
        Bitboard *found = (Bitboard *)(essences + most);
        uint32_t count =
            sort_columns(cache, prey, in_row, most, essences, found, classes->of_column);
        if ((examples = memory_aligned(64, (count + 1) * sizeof *examples)))
            classes->examples = (WordList){memcpy(examples, found, count * sizeof *found), count};
    }
    memory_free_aligned(essences);
    if (!examples)
        free(classes);
    return examples ? classes : NULL;
}

const ColumnClasses *classes_around(ClassCache *cache, const Place *row, int prey) {
    _Atomic(ColumnClasses *) *known = &cache->known[prey][row->at[prey]];
    ColumnClasses *classes = atomic_load_explicit(known, memory_order_acquire);
    if (!classes) {
        ColumnClasses *own = classes_new(cache, prey, row->at[prey]);
        /* Another thread may have been quicker, and then the two are the same. */
        if (atomic_compare_exchange_strong(known, &classes, own))
            classes = own;
        else
            classes_free(own);
    }
    return classes && classes->examples.count > 0 ? classes : NULL;
}
