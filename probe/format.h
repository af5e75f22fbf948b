/* The bytes of a table file. docs/format.md describes them. */
#ifndef PROBE_FORMAT_H
#define PROBE_FORMAT_H

#include "index/layout.h"
#include "probe/value.h"

enum {
    FORMAT_VERSION = 2,
    MAX_ROW_ENTRIES = 1 << 13,
    MAX_BLOCK_ROWS = 1 << 12,
    MAX_BLOCK_BYTES = 1 << 18, /* of its rows, were they all distinct */
    /* A row's code is this, or else says how many distinct rows back its copy is. */
    NEW_ROW = 0,
    MOST_ROWS_BACK = 255,
    HEADER_LEAD_BYTES = 10,
    HEADER_CHECKSUM_BYTES = 8,
    BLOCK_CHECKSUM_BYTES = 4,
    LAYER_RADIX = 255, /* a side with more symbols has a second layer of blocks */
    MAX_LAYERS = 2,
};

/* One of the values that occur on a side. A distance file has none for draws. */
typedef struct {
    Result result;     /* in a DTC file, "by rule" is DTC's own flag */
    uint16_t distance; /* plies; 0 in a WDL file */
    uint64_t count;    /* legal positions, mirror images counted apart */
    uint64_t example;  /* the number of one of them */
} Symbol;

typedef struct {
    uint64_t value, reciprocal; /* the latter times 2^64, rounded up */
} Divisor;

/* The entries for one side to move. Entries of illegal positions hold any symbol, and so do those
 * of drawn positions in a distance file, and of won ones if the wins are omitted. */
typedef struct {
    Layout layout;
    uint32_t symbol_count;
    /* If not 0, the last so many symbols are all the wins, and no entry uses them: a win's distance
     * is then the least cost of a move to a lost position. Never in a WDL file. */
    uint32_t omitted_symbols;
    Symbol *symbols;
    int version;            /* of the format */
    bool packed;            /* as small as the writer can make it */
    int row_digits;         /* a row has all values of so many of the first digits */
    uint32_t row_entries;   /* derived from that. In format 1, those of a whole block */
    uint32_t block_rows;    /* 1 in format 1 */
    uint32_t most_distinct; /* rows in any one block */
    uint64_t directory;     /* file offset of layers * blocks + 1 block offsets */
    /* Derived by section_shape: */
    int bits, layers; /* per entry and layer: 1, 2, 4 or 8. None if under two symbols are used */
    uint64_t rows, blocks; /* per layer */
    uint32_t row_bytes, numbers_bytes;
    Divisor by_row, by_block;
    uint64_t shape_hash;
} Section;

static inline uint32_t section_used_symbols(const Section *section) {
    return section->symbol_count - section->omitted_symbols;
}

typedef struct {
    TableKind kind;
    Material material;
    uint64_t file_size;
    uint64_t digest;   /* of the values: see probe/digest.h */
    int section_count; /* 1 for a symmetric material, else 2 */
    Section sections[SIDES];
} Header;

/* "wdl", "dtm" or "dtc": the kind's name and its files' extension. */
const char *table_kind_name(TableKind kind);

/* "<folder>/<material>.<extension>", for the caller to free; NULL if memory is short. */
char *table_path(const char *folder, const Material *material, const char *extension);

/* The extension of a file that is named just as the generator would name a table's, else NULL. */
const char *table_name_read(const char *file_name, Material *material);

/* Works out the derived members from the others. */
void section_shape(Section *section, TableKind kind);

/* Only a layer's last block is short. */
uint32_t section_rows_in(const Section *section, uint64_t block);
uint64_t section_entries_in(const Section *section, uint64_t block);

/* The width of an offset in the directory. */
int section_offset_bytes(const Section *section);

/* The greatest distance of any symbol. */
uint32_t section_longest(const Section *section);

/* These write the present format. */
size_t header_size(const Header *header);
void header_encode(const Header *header, uint8_t *bytes);

/* How many of a file's bytes header_decode needs, going by its first HEADER_LEAD_BYTES. */
size_t header_extent(const uint8_t *lead, uint64_t file_size);

/* Reads and checks the header of a file of `size` bytes; header_free releases its symbols. The
 * fault's text does not name the file. */
bool header_decode(const uint8_t *bytes, uint64_t size, Header *header, Fault *fault);
void header_free(Header *header);

/* The checksum of the bytes that follow it in a block. It covers the block's place and its
 * section's shape too, so that no block can pass for another, or for one of a packed copy. `place`
 * is layer * blocks + block. */
uint32_t block_checksum(const Header *header, Side side, uint64_t place, const void *frame,
                        size_t size);

static inline uint64_t load_le(const uint8_t *bytes, int size) {
    uint64_t value = 0;
    for (int i = size; i-- > 0;)
        value = value << 8 | bytes[i];
    return value;
}

static inline void store_le(uint8_t *bytes, int size, uint64_t value) {
    for (int i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> (8 * i));
}

#endif
