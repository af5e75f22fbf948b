#include "gen/input/decoded.h"

#include <stdlib.h>

_Static_assert(MAX_BLOCK_BYTES <= MAX_COLUMNS * sizeof(Bitboard), "a word list can hold a block");

static size_t block_count(const Section *section) {
    return (size_t)section->layers * section->blocks;
}

bool decoded_init(Decoded *decoded, Fault *fault) {
    const Section *section = decoded->section;
    if (section->layers == 0)
        return true;
    decoded->block_shift = __builtin_ctz(section->block_entries);
    if (section->block_entries != 1U << decoded->block_shift)
        return table_file_report(decoded->file, "its blocks are of a size that gen cannot use",
                                 fault);
    decoded->blocks = calloc(block_count(section), sizeof *decoded->blocks);
    return decoded->blocks || FAIL_MEMORY(fault);
}

void decoded_free(Decoded *decoded) {
    ledger_free(&decoded->restored);
    free((void *)decoded->blocks);
}

void decoded_forget(Decoded *decoded) {
    if (decoded->blocks)
        memset((void *)decoded->blocks, 0, block_count(decoded->section) * sizeof *decoded->blocks);
}

static bool read_block(const Decoded *decoded, Decoder decoder, int layer, uint64_t block,
                       uint8_t *bytes) {
    Worker *worker = decoder.worker;
    ZSTD_DCtx **zstd = decoder.zstd;
    return (*zstd || (*zstd = ZSTD_createDCtx()) || FAIL_MEMORY(&worker->fault)) &&
           table_file_read(decoded->file, decoded->side, layer, block, *zstd, bytes,
                           &worker->fault);
}

uint8_t *decode_block(const Decoded *decoded, Decoder decoder, int layer, uint64_t block) {
    Worker *worker = decoder.worker;
    static uint8_t no_block[MAX_BLOCK_BYTES];
    if (worker->team->failed)
        return no_block;
    const Section *section = decoded->section;
    uint64_t place = (uint64_t)layer * section->blocks + block;
    const ListRecord *record =
        decoded->file ? NULL : ledger_find(&decoded->restored, (uint32_t)place, 0);
    if (record && record->words) {
        decoded->blocks[place] = (uint8_t *)record->words;
        return (uint8_t *)record->words;
    }

    size_t size = ((size_t)section->block_entries * (size_t)section->bits + 127) / 128 * 16;
    uint8_t *bytes = arena_borrow(decoder.arena, size, &worker->fault);
    if (!worker_check(worker,
                      bytes && (record || read_block(decoded, decoder, layer, block, bytes))) ||
        !bytes)
        return no_block;
    WordList list = ledger_read(&decoded->restored, worker, record);
    if (list.count > 0)
        memcpy(bytes, list.words, list.count * sizeof *list.words);
    worker_trim(worker);

    uint8_t *other = NULL;
    if (atomic_compare_exchange_strong(&decoded->blocks[place], &other, bytes))
        return bytes;
    arena_return(decoder.arena, bytes, size);
    return other;
}

/* For one layer of `bits`, a constant. Only loads, so that the cache misses overlap. */
INLINE void gather_layer(const Decoded *decoded, Decoder decoder, const uint64_t *numbers,
                         uint32_t count, unsigned bits, uint16_t *codes) {
    int shift = decoded->block_shift;
    uint64_t in_block = decoded->section->block_entries - 1;
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *block = decoded_block(decoded, decoder, 0, numbers[i] >> shift);
        uint64_t bit = (numbers[i] & in_block) * bits;
        codes[i] = (uint16_t)(block[bit / 8] >> bit % 8 & ((1U << bits) - 1));
    }
}

void decoded_codes(const Decoded *decoded, Decoder decoder, const uint64_t *numbers, uint32_t count,
                   uint16_t *codes) {
    const Section *section = decoded->section;
    if (section->layers > 1)
        for (uint32_t i = 0; i < count; i++)
            codes[i] = (uint16_t)decoded_code(decoded, decoder, numbers[i]);
    else if (section->bits == 8)
        gather_layer(decoded, decoder, numbers, count, 8, codes);
    else if (section->bits == 4)
        gather_layer(decoded, decoder, numbers, count, 4, codes);
    else if (section->bits == 2)
        gather_layer(decoded, decoder, numbers, count, 2, codes);
    else
        gather_layer(decoded, decoder, numbers, count, 1, codes);
}
