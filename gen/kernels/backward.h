/* Kernels that take quiet moves backwards: they mark the positions of a row that have a move into a
 * list. They may mark illegal positions too. No list may be empty. */
#ifndef GEN_KERNELS_BACKWARD_H
#define GEN_KERNELS_BACKWARD_H

#include "gen/kernels/vectors.h"

INLINE void mark(Marks *marks, uint32_t column, Bitboard lanes) {
    marks->words[column] |= lanes;
    marks->flags[column] = 1;
}

/* A list that has every column is as good as a row, but for its last few words. Returns how many it
 * has marked. `mirrored` and `blockable` are constants at each call, here and below, so that each
 * loop is compiled on its own. */
INLINE uint32_t mark_from_full_list(const Grid *grid, Marks *marks, const Bitboard *words,
                                    Bitboard path, bool mirrored, bool blockable) {
    uint32_t width = grid->columns.size;
    uint32_t whole = width / WIDE_WORDS * WIDE_WORDS;
    const Bitboard *pieces = grid->column_pieces;
    const uint32_t *mirror = grid->columns.mirror;
    for (uint32_t column = 0; column < whole; column += WIDE_WORDS) {
        Wide lanes = mirrored ? wide_mirrored(wide_gather(words, mirror + column))
                              : wide_load(words + column);
        Wide blocked =
            blockable ? wide_blocked(wide_of(path), wide_load(pieces + column)) : wide_of(path);
        wide_store(marks->words + column, wide_load(marks->words + column) | (lanes & ~blocked));
    }
    memset(marks->flags, 1, width);
    return whole;
}

INLINE void mark_from_list(const Grid *grid, Marks *marks, WordList list, Bitboard path,
                           bool mirrored, bool blockable) {
    const Bitboard *pieces = grid->column_pieces;
    const uint32_t *mirror = grid->columns.mirror;
    if (list.count == grid->columns.size) {
        for (uint32_t column =
                 mark_from_full_list(grid, marks, list.words, path, mirrored, blockable);
             column < list.count; column++)
            marks->words[column] |=
                (mirrored ? bitboard_mirrored(list.words[mirror[column]]) : list.words[column]) &
                ~blocked_lanes(path, pieces[column]);
        return;
    }
    /* A step is read before any of it is marked: see words_visit. The last word stands in for those
     * beyond the list's end, since to mark one twice does no harm. */
    enum { STEP = 4 };
    const Bitboard *last = list.words + list.count - 1;
    for (const Bitboard *step = list.words; step <= last; step += STEP) {
        uint32_t columns[STEP];
        Bitboard lanes[STEP];
        UNROLLED
        for (int i = 0; i < STEP; i++) {
            const Bitboard *word = i == 0 || step + i < last ? step + i : last;
            columns[i] = mirrored ? mirror[column_at(word)] : column_at(word);
            lanes[i] = (mirrored ? bitboard_mirrored(*word) : *word) &
                       ~(blockable ? blocked_lanes(path, pieces[columns[i]]) : path);
        }
        UNROLLED
        for (int i = 0; i < STEP; i++)
            mark(marks, columns[i], lanes[i]);
    }
}

/* Marks the list's own positions. */
static void mark_list(const Grid *grid, Marks *marks, WordList list) {
    marks->any = true;
    mark_from_list(grid, marks, list, NO_POINTS, false, false);
}

/* The list is of the row that one move of the row's pieces leads to. */
INLINE void mark_through(const Grid *grid, Marks *marks, AxisMove move, WordList list) {
    Bitboard path = geometry.paths[move.path];
    bool blockable = bitboard_any(path & grid->columns.points);
    if (move.target.mirrored && blockable)
        mark_from_list(grid, marks, list, path, true, true);
    else if (move.target.mirrored)
        mark_from_list(grid, marks, list, path, true, false);
    else if (blockable)
        mark_from_list(grid, marks, list, path, false, true);
    else
        mark_from_list(grid, marks, list, path, false, false);
}

static void mark_through_move(const Grid *grid, Marks *marks, AxisMove move, WordList list) {
    marks->any = true;
    mark_through(grid, marks, move, list);
}

/* The same for all of a side's moves from a row, given a list for every row. Marks nothing, and
 * returns false, if one of those is crowded. Which lists are empty is hard to predict, so the
 * others are first picked out with no branch, and fetched meanwhile. */
static bool mark_from_rows(const Grid *grid, Marks *marks, Side mover, uint32_t row,
                           const ListedRow *rows) {
    const AxisMove *found[MOST_ROW_MOVES + 1];
    uint32_t count = 0;
    uint32_t counts = 0;
    FOR_MOVES (move, &grid->rows, mover, row) {
        uint32_t listed = rows[move->target.place].count;
        found[count] = move;
        count += listed > 0;
        counts |= listed;
    }
    if (counts == CROWDED_ROW)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const ListedRow *list = &rows[found[i]->target.place];
        __builtin_prefetch(list->words);
        __builtin_prefetch(list->words + list->count / 2);
        __builtin_prefetch(list->words + list->count - 1);
    }
    for (uint32_t i = 0; i < count; i++) {
        const ListedRow *list = &rows[found[i]->target.place];
        mark_through(grid, marks, *found[i], (WordList){list->words, list->count});
    }
    marks->any |= count > 0;
    return true;
}

/* Unless it `flags_each` column, a constant, the caller flags all. */
INLINE void mark_through_column_moves(const ColumnMoves *packed, Marks *marks, WordList list,
                                      Bitboard occupied, const Bitboard *listed, bool flags_each) {
    enum { STEP = 2 };
    const Bundle *bundles = packed->backward.bundles;
    const Bitboard *paths = packed->paths;
    BundleQueue queue;
    for (uint32_t done = 0, taken; done < list.count; done += taken) {
        const Bitboard *words = list.words + done;
        taken = queue_bundles(&queue, &packed->backward, words, list.count - done);
        for (uint32_t next = 0; next < queue.count; next += STEP) {
            const Bundle *step[STEP];
            Bitboard lanes[STEP];
            UNROLLED
            for (int i = 0; i < STEP; i++) {
                step[i] = &bundles[queue.entries[next + i] % (1U << BUNDLE_BITS)];
                lanes[i] = words[queue.entries[next + i] >> BUNDLE_BITS];
            }
            UNROLLED
            for (int m = 0; m < STEP * BUNDLE_MOVES; m++) {
                ColumnMove move = step[m / BUNDLE_MOVES]->moves[m % BUNDLE_MOVES];
                *(Bitboard *)(void *)((uint64_t *)(void *)marks->words + move.column) |=
                    lanes[m / BUNDLE_MOVES] & ~column_move_blocked(paths, move, occupied, listed);
                if (flags_each)
                    marks->flags[move.column / OFFSET_PER_WORD] = 1;
            }
        }
    }
}

/* For a list that has every column. */
static void mark_through_runs(const ColumnMoves *packed, Marks *marks, WordList list,
                              const Bitboard *listed) {
    for (const MoveRun *run = packed->runs; run < packed->runs + packed->run_count; run++)
        take_run(marks->words + run->from, list.words + run->to, run->length, listed[run->path],
                 true);
}

INLINE void mark_through_lane_moves(const Grid *grid, Piece lane, Marks *marks, WordList list,
                                    Bitboard occupied) {
    const Bitboard *pieces = grid->column_pieces;
    Wide free_points = wide_of(ALL_POINTS & ~occupied);
    uint32_t whole = list.count == grid->columns.size ? list.count / WIDE_WORDS * WIDE_WORDS : 0;
    for (uint32_t column = 0; column < whole; column += WIDE_WORDS) {
        Wide sources = quiet_sources(lane, wide_load(list.words + column) & HALF_POINTS,
                                     free_points & ~wide_load(pieces + column));
        wide_store(marks->words + column, wide_load(marks->words + column) | sources);
    }
    if (whole > 0)
        memset(marks->flags, 1, whole);
    for (uint32_t i = whole; i < list.count; i += WIDE_WORDS) {
        Bitboard words[WIDE_WORDS];
        uint32_t columns[WIDE_WORDS];
        UNROLLED
        for (uint32_t w = 0; w < WIDE_WORDS; w++) {
            const Bitboard *word = list.words + (i + w < list.count ? i + w : i);
            words[w] = *word;
            columns[w] = column_at(word);
        }
        Wide empty = free_points & ~wide_gather(pieces, columns);
        wide_split(quiet_sources(lane, wide_join(words) & HALF_POINTS, empty), words);
        UNROLLED
        for (int w = 0; w < WIDE_WORDS; w++)
            mark(marks, columns[w], words[w]);
    }
}

/* The list is of the same row. */
static void mark_within_row(const Grid *grid, Marks *marks, Side mover, uint32_t row,
                            WordList list) {
    marks->any = true;
    const ColumnMoves *packed = &grid->column_moves[mover];
    Bitboard occupied = grid->rows.places[row].occupied;
    Bitboard listed[1 + MAX_PATHS];
    uint32_t width = grid->columns.size;
    if (!list_blocked_paths(packed, occupied, list.count, listed)) {
        mark_through_column_moves(packed, marks, list, occupied, NULL, true);
    } else if (list.count * packed->backward.most < width / 4) {
        mark_through_column_moves(packed, marks, list, occupied, listed, true);
    } else {
        if (packed->runs && list.count == width)
            mark_through_runs(packed, marks, list, listed);
        else
            mark_through_column_moves(packed, marks, list, occupied, listed, false);
        memset(marks->flags, 1, width);
    }
    if (piece_side(grid->lane) == mover)
        FOR_THE_LANE(grid, mark_through_lane_moves, marks, list, occupied);
}

#endif
