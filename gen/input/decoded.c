#include "gen/input/decoded.h"

#include <stdlib.h>

static size_t block_count(const Section *section) {
    return (size_t)section->layers * section->blocks;
}

bool decoded_init(Decoded *decoded, Fault *fault) {
    const Section *section = decoded->section;
    if (section->layers == 0)
        return true;
    for (int g = 0; g < section->layout.group_count; g++)
        decoded->groups_across_rows |=
            (unsigned)(section->layout.stride[g] % section->row_entries == 0) << g;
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

/* For one layer of `width` bits, a constant. It has few stores, so that the cache misses overlap.
 */
INLINE void gather_layer(const Decoded *decoded, Decoder decoder, const uint64_t *numbers,
                         uint32_t count, unsigned width, uint16_t *restrict codes) {
    uint64_t row_entries = decoded->section->row_entries;
    uint64_t first = 0; /* the number of the row's first entry */
    const uint8_t *row = NULL;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t entry = numbers[i] - first;
        if (entry >= row_entries || !row) {
            EntryPlace place = entry_place(decoded->section, numbers[i]);
            entry = place.bit / width;
            first = numbers[i] - entry;
            row = decoded_row(decoded, decoder, place);
        }
        codes[i] = (uint16_t)(row[entry * width / 8] >> entry * width % 8 & ((1U << width) - 1));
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
