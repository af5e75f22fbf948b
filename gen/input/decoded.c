#include "gen/input/decoded.h"

#include <stdlib.h>

static size_t block_count(const Section *section) {
    return (size_t)section->layers * section->blocks;
}

bool decoded_init(Decoded *decoded, Fault *fault) {
    const Section *section = decoded->section;
    if (section->layers == 0)
        return true;
    decoded->blocks = calloc(block_count(section), sizeof *decoded->blocks);
    return decoded->blocks || FAIL_MEMORY(fault);
}

void decoded_free(Decoded *decoded) {
    ledger_free(&decoded->restored);
    free((void *)decoded->blocks);
}

void decoded_forget(Decoded *decoded) {
    decoded->forgettings++;
    if (decoded->blocks)
        memset((void *)decoded->blocks, 0, block_count(decoded->section) * sizeof *decoded->blocks);
}

/* Returns the decoded size, or 0 on a fault. */
static size_t read_block(const Decoded *decoded, Decoder decoder, int layer, uint64_t block,
                         const void **bytes) {
    Worker *worker = decoder.worker;
    if (!*decoder.tools && !(*decoder.tools = block_decoder_new()))
        return FAIL_MEMORY(&worker->fault);
    BlockDecoder *tools = *decoder.tools;
    *bytes = tools->block;
    return table_file_read(decoded->file, decoded->side, layer, block, tools->context, tools->block,
                           &worker->fault);
}

static size_t recall_block(const Decoded *decoded, Worker *worker, uint64_t place,
                           const void **bytes) {
    const Parcel *record = ledger_find(&decoded->restored, (uint32_t)place, 0);
    size_t size = 0;
    *bytes = record ? archive_get(decoded->restored.archive, worker, *record, &size) : NULL;
    return *bytes ? size : 0;
}

uint8_t *decode_block(const Decoded *decoded, Decoder decoder, int layer, uint64_t block) {
    static uint8_t no_block[MAX_BLOCK_BYTES];
    Worker *worker = decoder.worker;
    if (worker->team->failed)
        return no_block;
    uint64_t place = (uint64_t)layer * decoded->section->blocks + block;
    const void *source = NULL;
    size_t size = decoded->file ? read_block(decoded, decoder, layer, block, &source)
                                : recall_block(decoded, worker, place, &source);
    uint8_t *bytes =
        size > 0 ? arena_take(decoder.arena, (size + 15) / 16 * 16, &worker->fault) : NULL;
    if (!worker_check(worker, bytes != NULL) || !bytes || !source)
        return no_block;
    memcpy(bytes, source, size);
    worker_trim(worker);
    /* Another worker may have been quicker, and then the two copies are the same. */
    decoded->blocks[place] = bytes;
    return bytes;
}

/* For one layer of `width` bits, a constant. So is whether there are `bits`, which say which recent
 * row is each entry's. It has few stores, so that the cache misses overlap. */
INLINE void gather_layer(const Decoded *decoded, Decoder decoder, const uint64_t *numbers,
                         const uint8_t *bits, uint32_t count, RecentRow *restrict recent,
                         unsigned width, uint16_t *restrict codes) {
    const Section *section = decoded->section;
    uint64_t row_entries = section->row_entries;
    for (uint32_t i = 0; i < count; i++) {
        RecentRow *row = bits ? &recent[bits[i]] : recent;
        uint64_t entry = numbers[i] - row->first;
        if (entry >= row_entries || !row->bytes) {
            EntryPlace place = entry_place(section, numbers[i]);
            entry = place.bit / width;
            row->first = numbers[i] - entry;
            row->bytes =
                block_row(section, decoded_block(decoded, decoder, 0, place.block), place.row);
        }
        codes[i] =
            (uint16_t)(row->bytes[entry * width / 8] >> entry * width % 8 & ((1U << width) - 1));
    }
}

INLINE void gather_codes_of(const Decoded *decoded, Decoder decoder, const uint64_t *numbers,
                            const uint8_t *bits, uint32_t count, RecentRow *recent,
                            uint16_t *codes) {
    const Section *section = decoded->section;
    if (section->layers > 1)
        for (uint32_t i = 0; i < count; i++)
            codes[i] = (uint16_t)decoded_code(decoded, decoder, numbers[i]);
    else if (section->bits == 8)
        gather_layer(decoded, decoder, numbers, bits, count, recent, 8, codes);
    else if (section->bits == 4)
        gather_layer(decoded, decoder, numbers, bits, count, recent, 4, codes);
    else if (section->bits == 2)
        gather_layer(decoded, decoder, numbers, bits, count, recent, 2, codes);
    else
        gather_layer(decoded, decoder, numbers, bits, count, recent, 1, codes);
}

void decoded_codes(const Decoded *decoded, Decoder decoder, const uint64_t *numbers, uint32_t count,
                   uint16_t *codes) {
    gather_codes_of(decoded, decoder, numbers, NULL, count, &(RecentRow){0}, codes);
}

void decoded_lane_codes(const Decoded *decoded, Decoder decoder, const uint64_t *numbers,
                        const uint8_t *bits, uint32_t count, RecentRows *recent, uint16_t *codes) {
    if (recent->forgettings != decoded->forgettings)
        *recent = (RecentRows){.forgettings = decoded->forgettings};
    if (bits)
        gather_codes_of(decoded, decoder, numbers, bits, count, recent->rows, codes);
}
