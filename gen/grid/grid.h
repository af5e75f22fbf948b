/* Where each position is in the solver's planes. They are laid out so that one operation makes a
 * move in up to 90 positions, and so that most moves stay in one row, which fits the cache.
 *
 * One attacker is the lane. The other pieces are split between rows and columns, and each crossing
 * has a word with one bit for each point of the lane. For KRvKNBB it might be:
 *
 *                          Black's king and elephants
 *      Red's king and    +------+------+------+--
 *      rook              | word | word | word |      a word: the 90 points of Black's horse
 *                        +------+------+------+--
 *
 * Of a row and its mirror image only one is kept. If the lane has a twin, both ways of telling them
 * apart are. */
#ifndef GEN_GRID_GRID_H
#define GEN_GRID_GRID_H

#include "gen/grid/column_classes.h"
#include "gen/grid/column_moves.h"
#include "gen/grid/word_list.h"

#include <string.h>

/* A row of each plane should stay in the second-level cache. But short rows cost more still, so a
 * very large table may have as many columns as a listed word can name. */
enum { USUAL_COLUMNS = 4096, MAX_COLUMNS = 1 << (64 - HALF_BITS) };
_Static_assert((MAX_COLUMNS - 1) * OFFSET_PER_WORD <= UINT16_MAX, "a ColumnMove reaches them all");

typedef struct {
    Material material;
    Cast cast;
    int lane_slot; /* the first of its group */
    int lane_group;
    Piece lane;
    int lane_twins;
    Axis rows, columns;
    ColumnMoves column_moves[SIDES];
    ClassCache *classes;
    size_t words;
    uint32_t stride; /* the columns, and the padding after them */
    /* The points that each column occupies. The padding has all, and so no legal position. */
    Bitboard *column_pieces;
    WordList all_columns;      /* a word for each, with no lanes */
    unsigned slots_in_columns; /* a bit for each */
} Grid;

/* Chooses the lane and the split, and estimates `words`. Allocates nothing. */
bool grid_plan(Grid *grid, const Material *material, Fault *fault);

/* Builds the axes of a planned grid, which must not be moved from then on. */
bool grid_build(Grid *grid, Fault *fault);
void grid_free(Grid *grid);

/* How much a group's placement tends to change the value, from 0 to 7. The greater, the later its
 * digit comes in a file's numbers and in a row's. */
int grid_influence(const Grid *grid, const Group *group);

/* Whether a side has moves that lead from one row to another. */
bool grid_moves_between_rows(const Grid *grid, Side side);

static inline Range grid_all_rows(const Grid *grid) {
    return (Range){0, grid->rows.size};
}

/* Returns false if a row's piece and a column's overlap. */
static inline bool grid_scene(const Grid *grid, uint32_t row, uint32_t column, Scene *scene) {
    const Place *a = &grid->rows.places[row];
    const Place *b = &grid->columns.places[column];
    Point at[MAX_SLOTS]; /* it cannot overlap the places, so this loop is one instruction */
    for (int slot = 0; slot < MAX_SLOTS; slot++)
        at[slot] = a->at[slot] | b->at[slot];
    memcpy(scene->at, at, sizeof at);
    scene->occupied = a->occupied | b->occupied;
    scene->at[grid->lane_slot] = NOWHERE;
    scene->cast = &grid->cast;
    scene->lane = grid->lane_slot;
    return !bitboard_any(a->occupied & b->occupied);
}

static inline Point grid_point(const Grid *grid, uint32_t row, uint32_t column, int slot) {
    return grid->rows.places[row].at[slot] | grid->columns.places[column].at[slot];
}

enum { NO_SLOT = -1 };

static inline bool grid_in_columns(const Grid *grid, int slot) {
    return grid->slots_in_columns >> slot & 1;
}

/* False if, in every word of the row, the hunter cannot reach the prey by a move of that piece. */
static inline bool grid_may_attack(const Grid *grid, uint32_t row, Piece piece, int hunter,
                                   int prey) {
    const Point *at = grid->rows.places[row].at;
    Piece own = grid->cast.pieces[hunter];
    Bitboard targets = !grid_in_columns(grid, hunter) ? geometry.targets[piece][at[hunter]]
                       : own == piece                 ? geometry.homes[own]
                                                      : ALL_POINTS;
    return bitboard_any(targets & (prey == grid->lane_slot || grid_in_columns(grid, prey)
                                       ? geometry.homes[grid->cast.pieces[prey]]
                                       : geometry.point[at[prey]]));
}

/* One bit of a plane. */
typedef struct {
    uint32_t row, column;
    Point lane;
} Cell;

/* The board's slots follow the cast's. */
void grid_board(const Grid *grid, Cell cell, Side to_move, Board *board);

/* Finds a board that came from grid_board by quiet moves, or else its mirror image. */
Cell grid_locate(const Grid *grid, const Board *board, bool *mirrored);

#endif
