#include "study/theory/gather.h"

#include "board/scene/steps.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_WDL_BITS = 4 };

/* Far from every entry and block. */
static const uint64_t NOT_READ = UINT64_C(1) << 63;

Gatherer *gatherer_new(SectionView view, uint64_t stride, const uint8_t *lane_bit) {
    Gatherer *gatherer = malloc(sizeof *gatherer);
    ZSTD_DCtx *decoder = gatherer ? ZSTD_createDCtx() : NULL;
    if (!decoder) {
        free(gatherer);
        return NULL;
    }
    gatherer->view = view;
    gatherer->stride = stride;
    gatherer->lane_bit = lane_bit;
    gatherer->decoder = decoder;
    gatherer->block_count = 0;
    for (int lane = 0; lane < POINTS; lane++) {
        gatherer->lanes[lane].first_entry = NOT_READ;
        gatherer->lanes[lane].block = NULL;
    }
    return gatherer;
}

void gatherer_free(Gatherer *gatherer) {
    if (!gatherer)
        return;
    for (int i = 0; i < gatherer->block_count; i++)
        free(gatherer->blocks[i].bytes);
    ZSTD_freeDCtx(gatherer->decoder);
    free(gatherer);
}

static DecodedBlock *find_block(Gatherer *gatherer, uint64_t number, Fault *fault) {
    DecodedBlock *spare = NULL;
    for (int i = 0; i < gatherer->block_count; i++) {
        DecodedBlock *block = &gatherer->blocks[i];
        if (block->number == number)
            return block;
        spare = block->readers == 0 ? block : spare;
    }
    if (!spare) {
        spare = &gatherer->blocks[gatherer->block_count++];
        *spare = (DecodedBlock){.bytes = malloc(block_room(gatherer->view.section))};
    }
    bool ok = spare->bytes ? table_file_read(gatherer->view.file, gatherer->view.side, 0, number,
                                             gatherer->decoder, spare->bytes, fault) > 0
                           : FAIL_MEMORY(fault);
    spare->number = ok ? number : NOT_READ;
    return ok ? spare : NULL;
}

static bool move_lane(Gatherer *gatherer, int lane, uint64_t entry, Fault *fault) {
    const Section *section = gatherer->view.section;
    EntryPlace place = entry_place(section, entry);
    DecodedBlock *block = gatherer->lanes[lane].block;
    if (!block || block->number != place.block) {
        if (block)
            block->readers--;
        gatherer->lanes[lane].first_entry = NOT_READ;
        if (!(block = gatherer->lanes[lane].block = find_block(gatherer, place.block, fault)))
            return false;
        block->readers++;
    }
    gatherer->lanes[lane].first_entry =
        (place.block * section->block_rows + place.row) * section->row_entries;
    gatherer->lanes[lane].row = block_row(section, block->bytes, place.row);
    return true;
}

/* `bits` is a constant in each copy. A code comes with those of its neighbours above it. */
INLINE bool read_codes(Gatherer *gatherer, uint64_t entry, int count, unsigned bits,
                       uint8_t *restrict codes, Fault *fault) {
    uint64_t row_entries = gatherer->view.section->row_entries;
    uint64_t stride = gatherer->stride;
    const uint8_t *lane_bit = gatherer->lane_bit;
    for (int lane = 0; lane < count; lane++, entry += stride) {
        if (entry - gatherer->lanes[lane].first_entry >= row_entries &&
            !move_lane(gatherer, lane, entry, fault))
            return false;
        uint64_t bit = (entry - gatherer->lanes[lane].first_entry) * bits;
        codes[lane_bit[lane]] = (uint8_t)(gatherer->lanes[lane].row[bit / 8] >> bit % 8);
    }
    return true;
}

/* The lanes whose code has this bit. A multiplication packs eight of them at a time. */
static Bitboard bit_plane(const uint8_t codes[BITBOARD_BITS], int bit) {
    uint64_t halves[2] = {0};
    for (int half = 0; half < 2; half++)
#pragma GCC unroll 8
        for (int first = 0; first < HALF_BITS; first += 8) {
            uint64_t eight = 0;
            memcpy(&eight, &codes[half * BITBOARD_BITS / 2 + first], sizeof eight);
            halves[half] |= ((eight >> bit & 0x0101010101010101U) * 0x0102040810204080U >> 56)
                            << first;
        }
    return joined((Bitboard){halves[0], halves[1]});
}

bool gather(Gatherer *gatherer, uint64_t number, int count, Bitboard wanted,
            Bitboard by_symbol[MAX_WDL_SYMBOLS], Fault *fault) {
    const Section *section = gatherer->view.section;
    int bits = section->layers > 0 ? section->bits : 0;
    uint8_t codes[BITBOARD_BITS] = {0};
    if ((bits == 1 && !read_codes(gatherer, number, count, 1, codes, fault)) ||
        (bits == 2 && !read_codes(gatherer, number, count, 2, codes, fault)) ||
        (bits == MAX_WDL_BITS && !read_codes(gatherer, number, count, MAX_WDL_BITS, codes, fault)))
        return false;

    by_symbol[0] = wanted;
    for (int bit = 0; bit < bits; bit++) {
        Bitboard plane = bit_plane(codes, bit);
        for (int code = 0; code < 1 << bit; code++) {
            by_symbol[code + (1 << bit)] = by_symbol[code] & plane;
            by_symbol[code] &= ~plane;
        }
    }
    for (unsigned code = section_used_symbols(section); code < 1U << bits; code++)
        if (bitboard_any(by_symbol[code]))
            return section_symbol(gatherer->view, code, fault) != NULL;
    return true;
}
