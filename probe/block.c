#include "probe/block.h"

static bool number_rows(const uint8_t *codes, uint32_t rows, uint32_t distinct, uint8_t *numbers) {
    uint32_t seen = 0;
    bool sound = true;
    for (uint32_t row = 0; row < rows; row++) {
        sound &= codes[row] <= seen;
        uint16_t number = (uint16_t)(seen - codes[row]);
        memcpy(numbers + row * sizeof number, &number, sizeof number);
        seen += codes[row] == NEW_ROW;
    }
    return sound && seen == distinct;
}

size_t block_decode(const Section *section, uint64_t block, uint8_t *bytes, size_t size,
                    const char **cause) {
    *cause = "a damaged block does not decode";
    if (section->version == 1)
        return size == (section_entries_in(section, block) * (unsigned)section->bits + 7) / 8 ? size
                                                                                              : 0;
    uint32_t rows = section_rows_in(section, block);
    size_t distinct = size > rows ? (size - rows) / section->row_bytes : 0;
    if (distinct * section->row_bytes + rows != size || distinct > section->most_distinct)
        return 0;
    *cause = "a damaged block refers to a row that it does not have";
    size_t decoded = distinct_row_offset(section, (uint32_t)distinct);
    return number_rows(bytes + decoded, rows, (uint32_t)distinct, bytes) ? decoded : 0;
}
