/* Kernels that try quiet moves forwards. They take out of a list the positions with a move to one
 * that is not won. The rows of `won` must hold the illegal positions too. */
#ifndef GEN_KERNELS_FORWARD_H
#define GEN_KERNELS_FORWARD_H

#include "gen/kernels/lists.h"

/* Lets a loop take a whole Wide at the list's end. */
INLINE void pad_list(Bitboard *words, uint32_t count) {
    wide_store(words + count, (Wide){0});
}

INLINE void sift_by_lane_moves(const Grid *grid, Piece lane, Bitboard occupied, const Bitboard *won,
                               Bitboard *words, uint32_t count) {
    const Bitboard *pieces = grid->column_pieces;
    Wide free_points = wide_of(ALL_POINTS & ~occupied);
    for (uint32_t i = 0; i < count; i += WIDE_WORDS) {
        uint32_t columns[WIDE_WORDS];
        columns_at(words + i, columns);
        Wide empty = free_points & ~wide_gather(pieces, columns);
        Wide escapes = quiet_sources(lane, empty & ~wide_gather(won, columns), empty);
        wide_store(words + i, wide_load(words + i) & ~(escapes & HALF_POINTS));
    }
}

INLINE void sift_by_column_moves(const ColumnMoves *packed, Bitboard occupied,
                                 const Bitboard *listed, const Bitboard *won, Bitboard *words,
                                 uint32_t count) {
    enum { STEP = 4 };
    const Bundle *bundles = packed->forward.bundles;
    const Bitboard *paths = packed->paths;
    BundleQueue queue;
    for (uint32_t taken; count > 0; words += taken, count -= taken) {
        taken = queue_bundles(&queue, &packed->forward, words, count);
        for (uint32_t next = 0; next < queue.count; next += STEP) {
            Bitboard closed[STEP];
            uint32_t entries[STEP];
            UNROLLED
            for (int i = 0; i < STEP; i++) {
                entries[i] = queue.entries[next + i];
                const ColumnMove *moves = bundles[entries[i] % (1U << BUNDLE_BITS)].moves;
                closed[i] = ~NO_POINTS;
                UNROLLED
                for (int m = 0; m < BUNDLE_MOVES; m++)
                    closed[i] &= word_at_offset(won, moves[m].column) |
                                 column_move_blocked(paths, moves[m], occupied, listed);
            }
            UNROLLED
            for (int i = 0; i < STEP; i++)
                words[entries[i] >> BUNDLE_BITS] &= closed[i] | ~ALL_POINTS;
        }
    }
}

static uint32_t sift_list_by_columns(const Grid *grid, Side mover, Bitboard occupied,
                                     const Bitboard *won, Bitboard *words, uint32_t count) {
    const ColumnMoves *packed = &grid->column_moves[mover];
    if (packed->forward.most == 0)
        return count;
    Bitboard listed[1 + MAX_PATHS];
    if (list_blocked_paths(packed, occupied, count, listed))
        sift_by_column_moves(packed, occupied, listed, won, words, count);
    else
        sift_by_column_moves(packed, occupied, NULL, won, words, count);
    return drop_empty_words(words, count);
}

/* Tries the moves of the lane, which are cheapest and settle most, and then those of the columns.
 */
static uint32_t sift_within_row(const Grid *grid, Side mover, uint32_t row, const Bitboard *won,
                                Bitboard *words, uint32_t count) {
    Bitboard occupied = grid->rows.places[row].occupied;
    if (piece_side(grid->lane) == mover) {
        pad_list(words, count);
        FOR_THE_LANE(grid, sift_by_lane_moves, occupied, won, words, count);
        count = drop_empty_words(words, count);
    }
    return sift_list_by_columns(grid, mover, occupied, won, words, count);
}

/* ---- The same for a row of words, most of which have some positions ---- */

INLINE void sift_row_by_lane_moves(const Grid *grid, Piece lane, Bitboard occupied,
                                   const Bitboard *won, const Bitboard *positions, Bitboard *out) {
    const Bitboard *pieces = grid->column_pieces;
    Wide free_points = wide_of(ALL_POINTS & ~occupied);
    for (uint32_t column = 0, width = grid->columns.size; column < width; column += WIDE_WORDS) {
        Wide empty = free_points & ~wide_load(pieces + column);
        Wide escapes = quiet_sources(lane, empty & ~wide_load(won + column), empty);
        wide_store(out + column, wide_load(positions + column) & ~escapes);
    }
}

/* The bundles come in the same order in every row, and the processor learns where each column's
 * end. So they need no queue. */
static void sift_row_by_bundles(const BundleList *list, uint32_t width, const Bitboard *listed,
                                const Bitboard *won, const Bitboard *positions, Bitboard *out) {
    const uint32_t *first = list->first;
    const Bundle *bundles = list->bundles;
    const Bundle *bundle = bundles;
    for (uint32_t column = 0; column < width; column++) {
        Bitboard closed = positions[column];
        for (const Bundle *end = bundles + first[column + 1]; bundle < end; bundle++) {
            UNROLLED
            for (int m = 0; m < BUNDLE_MOVES; m++) {
                uint32_t both; /* loads are what this loop waits for */
                memcpy(&both, &bundle->moves[m], sizeof both);
                closed &= word_at_offset(won, (uint16_t)both) | word_at_offset(listed, both >> 16);
            }
        }
        out[column] = closed;
    }
}

static void sift_row_by_runs(const ColumnMoves *packed, const Bitboard *listed, const Bitboard *won,
                             Bitboard *row) {
    for (const MoveRun *run = packed->runs; run < packed->runs + packed->run_count; run++)
        take_run(row + run->from, won + run->to, run->length, listed[run->path], false);
}

static uint32_t sift_whole_row(const Grid *grid, Side mover, uint32_t row, const Bitboard *won,
                               const Bitboard *positions, Bitboard *out) {
    const ColumnMoves *packed = &grid->column_moves[mover];
    Bitboard occupied = grid->rows.places[row].occupied;
    uint32_t width = grid->columns.size;
    if (piece_side(grid->lane) == mover) {
        FOR_THE_LANE(grid, sift_row_by_lane_moves, occupied, won, positions, out);
        positions = out;
        if (!row_is_dense(out, width))
            return sift_list_by_columns(grid, mover, occupied, won, out, list_row(out, width, out));
    }
    Bitboard listed[1 + MAX_PATHS];
    list_blocked_paths(packed, occupied, MAX_PATHS, listed);
    if (packed->runs)
        sift_row_by_runs(packed, listed, won, memmove(out, positions, width * sizeof *out));
    else
        sift_row_by_bundles(&packed->forward, width, listed, won, positions, out);
    return list_row(out, width, out);
}

/* ---- Moves to other rows ---- */

INLINE void sift_by_target(const Grid *grid, Bitboard path, bool mirrored, const Bitboard *won,
                           Bitboard *words, uint32_t count) {
    const Bitboard *pieces = grid->column_pieces;
    const uint32_t *mirror = grid->columns.mirror;
    for (uint32_t i = 0; i < count; i += WIDE_WORDS) {
        uint32_t columns[WIDE_WORDS];
        columns_at(words + i, columns);
        Wide closed = wide_blocked(wide_of(path), wide_gather(pieces, columns));
        UNROLLED
        for (int w = 0; w < WIDE_WORDS; w++)
            columns[w] = mirrored ? mirror[columns[w]] : columns[w];
        Wide after = wide_gather(won, columns);
        closed |= mirrored ? wide_mirrored(after) : after;
        wide_store(words + i, wide_load(words + i) & (closed | ~HALF_POINTS));
    }
}

/* Tries one move of the row's pieces, given the row that it leads to. */
static uint32_t sift_by_row_move(const Grid *grid, AxisMove move, const Bitboard *won,
                                 Bitboard *words, uint32_t count) {
    pad_list(words, count);
    if (move.target.mirrored)
        sift_by_target(grid, geometry.paths[move.path], true, won, words, count);
    else
        sift_by_target(grid, geometry.paths[move.path], false, won, words, count);
    return drop_empty_words(words, count);
}

#endif
