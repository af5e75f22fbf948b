/* The captures that the lane makes or suffers, which are most of all captures. */
#ifndef GEN_INPUT_LANE_CAPTURES_H
#define GEN_INPUT_LANE_CAPTURES_H

#include "gen/input/choice.h"
#include "gen/input/laneless.h"

typedef struct {
    const Solution *solution;
    Side mover;

    /* If the lane is the mover's: one for each piece that it can take. */
    Laneless prey[MAX_SLOTS];
    int prey_count;

    /* Otherwise a piece takes it by what would be a quiet move, and leaves another word of the grid
     * without its lane. Many captures end in each of those, so each is rated once, beforehand. */
    Laneless without_lane;
    ShortKey *keys;           /* for each word, if `by_rows` */
    bool by_rows, by_columns; /* whose moves serve: those of an axis with none of its cannons */
} LaneCaptures;

/* lane_captures_free is needed even on a fault. */
bool lane_captures_init(LaneCaptures *captures, const Solution *solution, Side mover,
                        const Subtable tables[KINDS], Fault *fault);
void lane_captures_free(LaneCaptures *captures);

/* Whether the functions below see to the captures of one slot by another. */
bool lane_captures_cover(const LaneCaptures *captures, int hunter, int prey);

/* Fills in a row of `keys`. A fault is the worker's. */
void rate_row_without_lane(const LaneCaptures *captures, Decoder decoder, uint32_t row);

/* Adds a row's captures to the choice, once all rows have any `keys`. A fault is the worker's. */
bool add_lane_captures(const LaneCaptures *captures, Decoder decoder, CaptureChoice *choice,
                       uint32_t row, const Bitboard *legal);

#endif
