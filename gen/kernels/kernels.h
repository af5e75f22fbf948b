/* The inner loops of the generator, each of which works through a row or a word list.
 *
 * They are written once, on the type Wide, in the other headers of this folder. each_unit.c gathers
 * them, and is compiled for each vector unit: for 128 bits, which every machine has, and on x86-64
 * for AVX2 and AVX-512 too. A build uses the widest that its machine can run.
 *
 * A row of words here has the grid's stride, and a list that is written has room for as many
 * and ROW_ALIGNMENT more. */
#ifndef GEN_KERNELS_KERNELS_H
#define GEN_KERNELS_KERNELS_H

#include "gen/grid/scales.h"

/* Positions of one row that were reached in any order. The spare bits of the words are junk. */
typedef struct {
    bool any;
    _Alignas(64) uint8_t flags[MAX_COLUMNS]; /* 1 for a column that may have some */
    Bitboard words[];
} Marks;

/* A word list with room to grow, of which a frontier has one for each row. */
typedef struct {
    Bitboard *words; /* by rising column */
    uint32_t count, capacity;
} ListedRow;

/* The count of one that has too many positions to be worth listing. */
#define CROWDED_ROW UINT32_MAX

/* A packed word is those of its eight pieces of 16 bits that are not zero, and a byte that says
 * which. For each such byte, these are the orders of bytes that pack a word and unpack it. */
typedef struct {
    uint8_t squeeze[256][16], spread[256][16];
} PieceOrders;

void piece_orders_init(PieceOrders *orders);

/* Packing may write, and unpacking read, this many bytes past the end. */
enum { PACKING_SLACK = 16 };

/* Words are transposed a square at a time. That then holds one cache line for each lane and plane.
 */
enum { SQUARE_SLOTS = 512, LINE_PARTS = SQUARE_SLOTS / 64 };

typedef struct Kernels {
    const char *name;

    /* lists.h. The first three return the number of words that they list. */
    uint32_t (*list_row)(const Bitboard *row, uint32_t width, Bitboard *out);
    uint32_t (*drop_empty_words)(Bitboard *words, uint32_t count);
    uint32_t (*take_marks)(Marks *marks, uint32_t width, const Bitboard *row, Bitboard flip,
                           Bitboard *out);
    WordList (*split_list)(Marks *marks, uint32_t width, Bitboard flip, Bitboard *words,
                           uint32_t *count, Bitboard *out);

    /* backward.h */
    void (*mark_list)(const Grid *grid, Marks *marks, WordList list);
    void (*mark_through_move)(const Grid *grid, Marks *marks, AxisMove move, WordList list);
    bool (*mark_from_rows)(const Grid *grid, Marks *marks, Side mover, uint32_t row,
                           const ListedRow *rows);
    void (*mark_within_row)(const Grid *grid, Marks *marks, Side mover, uint32_t row,
                            WordList list);

    /* forward.h. Each returns the number of words that it keeps. */
    uint32_t (*sift_within_row)(const Grid *grid, Side mover, uint32_t row, const Bitboard *won,
                                Bitboard *words, uint32_t count);
    uint32_t (*sift_whole_row)(const Grid *grid, Side mover, uint32_t row, const Bitboard *won,
                               const Bitboard *positions, Bitboard *out);
    uint32_t (*sift_by_row_move)(const Grid *grid, AxisMove move, const Bitboard *won,
                                 Bitboard *words, uint32_t count);

    /* aggression.h */
    void (*find_checks)(const Grid *grid, uint32_t row, Side side, int harmless, WordList list,
                        Bitboard *out);
    void (*find_lane_reach)(const Grid *grid, uint32_t row, int prey, WordList list, Bitboard *out);
    void (*find_attacks)(const Grid *grid, uint32_t row, Side side, WordList list, Bitboard *out);

    /* reading.h */
    int (*sort_by_entry)(const uint8_t *const rows[BITBOARD_BITS], uint32_t bit, int width,
                         Bitboard lanes, uint8_t *entries, Bitboard *words);

    /* weighing.h */
    Images (*weigh_words)(const Scales *scales, const Twins *in_row, WordList list);
    Images (*count_words)(const Scales *scales, const Twins *in_row, WordList list);

    /* transposing.h */
    void (*transpose_square)(Bitboard *words, size_t planes, Bitboard *spare);

    /* packing.h */
    uint32_t (*list_changes)(const Grid *grid, uint32_t row, const Bitboard *words, Bitboard *out);
    void (*apply_changes)(const Grid *grid, uint32_t row, Bitboard *changes, Effect effect,
                          Bitboard *words);
    size_t (*pack_list)(const PieceOrders *orders, WordList list, bool alike, uint8_t *bytes);
    void (*unpack_list)(const PieceOrders *orders, const uint8_t *bytes, uint32_t count, bool alike,
                        Bitboard *words);
} Kernels;

extern const Kernels KERNELS_PLAIN, KERNELS_AVX2, KERNELS_AVX512;

/* Lists those that this machine can run, from the plain ones to the widest. Returns their number.
 */
enum { MOST_UNITS = 3 };
int kernels_available(const Kernels *found[MOST_UNITS]);

const Kernels *kernels_widest(void);

#endif
