#include "gen/storage/tally.h"

#include "probe/digest.h"

#include <stdlib.h>

/* Digest weights of some pieces as they stand, and of their mirror image. */
typedef uint64_t Weights __attribute__((vector_size(16)));

enum { HALF_BYTES = 7, SECOND_HALF_BYTES = 5 /* without file e */, LOW_BYTES = 4 };

/* Spare rows. */
enum { COUNTED_ROW };

/* What the pieces of a row or a column contribute. The grid has each position once for every twin
 * that could be the lane, so only lanes that come before all their twins are counted. */
typedef struct {
    Weights weights;
    Bitboard counted[2]; /* as they stand, and in the mirror image */
} Factor;

struct Scales {
    const Grid *grid;
    Weights lanes[HALF_BYTES][256]; /* summed over the points of any byte of a word's first half */
    Factor columns[];
};

static Weights piece_weights(Piece piece, Point point) {
    return (Weights){digest_piece(piece, point), digest_piece(piece, point_mirrored(point))};
}

/* The points that come earlier in a half, or at the same bit in the first. */
static Bitboard points_before(Point point) {
    uint64_t bit = UINT64_C(1) << half_bit(point);
    return (Bitboard){file_of(point) > MIDDLE_FILE ? 2 * bit - 1 : bit - 1, bit - 1};
}

static Factor place_factor(const Grid *grid, const Axis *axis, uint32_t place) {
    Factor factor = {{1, 1}, {ALL_POINTS, ALL_POINTS}};
    for (int p = 0; p < axis->part_count; p++)
        for (int i = 0; i < axis->parts[p].group.pieces; i++) {
            int slot = axis->parts[p].first_slot + i;
            Point point = axis->places[place].at[slot];
            factor.weights *= piece_weights(grid->cast.pieces[slot], point);
            if (grid->cast.pieces[slot] == grid->lane) {
                factor.counted[0] &= points_before(point);
                factor.counted[1] &= bitboard_mirrored(points_before(point_mirrored(point)));
            }
        }
    return factor;
}

Scales *scales_new(const Grid *grid) {
    Scales *scales = calloc(1, sizeof *scales + grid->columns.size * sizeof(Factor));
    if (!scales)
        return NULL;
    scales->grid = grid;
    for (uint32_t column = 0; column < grid->columns.size; column++)
        scales->columns[column] = place_factor(grid, &grid->columns, column);
    for (int place = 0; place < HALF_BITS; place++) {
        Weights *sums = scales->lanes[place / 8];
        Weights weights = piece_weights(grid->lane, geometry.bit_point[place]);
        for (int bit = 1 << place % 8, lower = 0; lower < bit; lower++)
            sums[bit + lower] = sums[lower] + weights;
    }
    return scales;
}

/* `bytes` is a constant: so many of each half can have a point. */
INLINE Weights lane_weights(const Scales *scales, Bitboard lanes, int bytes) {
    Weights first = {0, 0};
    Weights second = {0, 0};
#pragma GCC unroll 7
    for (int byte = 0; byte < bytes; byte++) {
        first += scales->lanes[byte][(uint8_t)(lanes[0] >> 8 * byte)];
        if (byte < SECOND_HALF_BYTES)
            second += scales->lanes[byte][(uint8_t)(lanes[1] >> 8 * byte)];
    }
    return first + (Weights){second[1], second[0]}; /* that half is the first one's mirror image */
}

/* Sums for the positions as they stand, and for their mirror images. */
typedef struct {
    uint64_t count[2], weight[2];
} Images;

/* With no `bytes` it only counts. */
INLINE Images count_words(const Scales *scales, const Factor *row, WordList list, int bytes) {
    Images sum = {0};
    for (uint32_t i = 0; i < list.count; i++) {
        const Factor *column = &scales->columns[listed_column(list.words[i])];
        Bitboard lanes = list.words[i] & row->counted[0] & column->counted[0];
        Bitboard mirrored = list.words[i] & row->counted[1] & column->counted[1];
        Weights weights = lane_weights(scales, lanes, bytes);
        uint64_t count = (uint64_t)bitboard_count(lanes);
        sum.count[0] += count;
        /* They differ only where the lane is the mirror image of a twin. */
        if (bitboard_any(lanes ^ mirrored)) {
            weights[1] = lane_weights(scales, mirrored, bytes ? HALF_BYTES : 0)[1];
            count = (uint64_t)bitboard_count(mirrored);
        }
        sum.count[1] += count;
        sum.weight[0] += column->weights[0] * weights[0];
        sum.weight[1] += column->weights[1] * weights[1];
    }
    return sum;
}

/* The same, for a lane with no twin. */
INLINE Images count_lone_words(const Scales *scales, WordList list, int bytes) {
    uint64_t count = 0;
    Images sum = {0};
    for (uint32_t i = 0; i < list.count; i++) {
        const Factor *column = &scales->columns[listed_column(list.words[i])];
        Bitboard lanes = listed_lanes(list.words[i]);
        Weights weights = lane_weights(scales, lanes, bytes);
        count += (uint64_t)bitboard_count(lanes);
        sum.weight[0] += column->weights[0] * weights[0];
        sum.weight[1] += column->weights[1] * weights[1];
    }
    sum.count[0] = sum.count[1] = count;
    return sum;
}

static Images weigh_words(const Scales *scales, Worker *worker, const Factor *row, WordList list) {
    if (scales->grid->lane_twins == 0)
        return count_lone_words(scales, list, HALF_BYTES);
    /* Twins leave few lanes to count, and those at the low end of each half. */
    Bitboard counted = row->counted[0] | row->counted[1];
    list = words_select(list, counted, worker->spare_rows[COUNTED_ROW]);
    return (counted[0] | counted[1]) >> 8 * LOW_BYTES ? count_words(scales, row, list, HALF_BYTES)
                                                      : count_words(scales, row, list, LOW_BYTES);
}

/* A row that is its own mirror image holds both images of each position. */
static uint64_t second_images(const Grid *grid, uint32_t row) {
    return grid->rows.mirror[row] == row ? 0 : 1;
}

Sum weigh_list(const Scales *scales, Worker *worker, uint32_t row, WordList list) {
    if (list.count == 0)
        return (Sum){0};
    const Grid *grid = scales->grid;
    uint64_t images = second_images(grid, row);
    Factor factor = place_factor(grid, &grid->rows, row);
    Images sums = weigh_words(scales, worker, &factor, list);
    return (Sum){
        .count = sums.count[0] + sums.count[1] * images,
        .weight = sums.weight[0] * factor.weights[0] + sums.weight[1] * factor.weights[1] * images,
        .first_row = row,
        .first_word = list.words[0],
    };
}

uint64_t count_list(const Scales *scales, uint32_t row, WordList list) {
    const Grid *grid = scales->grid;
    Images sums;
    if (grid->lane_twins == 0) {
        sums = count_lone_words(scales, list, 0);
    } else {
        Factor factor = place_factor(grid, &grid->rows, row);
        sums = count_words(scales, &factor, list, 0);
    }
    return sums.count[0] + sums.count[1] * second_images(grid, row);
}

void add_to_sum(Sum *sum, Sum more) {
    if (more.count > 0 && (sum->count == 0 || more.first_row < sum->first_row)) {
        sum->first_row = more.first_row;
        sum->first_word = more.first_word;
    }
    sum->count += more.count;
    sum->weight += more.weight;
}

bool tally_extend(Tally *tally, uint32_t distances, Fault *fault) {
    if (distances <= tally->distances)
        return true;
    Sum *sums = realloc(tally->sums, tally_place(LOST, distances) * sizeof *sums);
    if (!sums)
        return FAIL_MEMORY(fault);
    for (size_t i = tally_size(tally); i < tally_place(LOST, distances); i++)
        sums[i] = (Sum){0};
    *tally = (Tally){distances, sums};
    return true;
}

void tally_free(Tally *tally) {
    free(tally->sums);
    *tally = (Tally){0};
}
