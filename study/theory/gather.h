/* Reads a WDL file's entries for all the points of a lane, however far apart the file has them. */
#ifndef STUDY_THEORY_GATHER_H
#define STUDY_THEORY_GATHER_H

#include "board/scene/bitboard.h"
#include "probe/section.h"

enum { MAX_WDL_SYMBOLS = 16 };

typedef struct {
    uint64_t number;
    int readers; /* how many lanes are in it */
    uint8_t *bytes;
} DecodedBlock;

/* Each lane moves through the file by itself, and lanes that are in one block share it. */
typedef struct {
    SectionView view;
    uint64_t stride;         /* between the entries of two lanes */
    const uint8_t *lane_bit; /* each lane's place in a bitboard */
    ZSTD_DCtx *decoder;
    struct {
        uint64_t first_entry; /* of the row that it is in */
        const uint8_t *row;
        DecodedBlock *block;
    } lanes[POINTS];
    int block_count;
    DecodedBlock blocks[POINTS];
} Gatherer;

/* For one thread. NULL if memory is short. */
Gatherer *gatherer_new(SectionView view, uint64_t stride, const uint8_t *lane_bit);
void gatherer_free(Gatherer *gatherer);

/* Splits `wanted` by symbol. It lies within the first `count` lanes, of which the first has the
 * entry `number`. */
bool gather(Gatherer *gatherer, uint64_t number, int count, Bitboard wanted,
            Bitboard by_symbol[MAX_WDL_SYMBOLS], Fault *fault);

#endif
