#include "probe/tables.h"

#include "platform/amounts.h"
#include "platform/memory.h"
#include "platform/thread.h"
#include "probe/cache.h"
#include "probe/catalogue.h"
#include "probe/thread_slots.h"

#include <stdlib.h>
#include <string.h>

/* A file after its first use. It does not change once other threads can see it. */
typedef struct Opened {
    TableFile file;             /* first, so that it leads back here */
    uint64_t first_page[SIDES]; /* of each section's blocks, in the cache */
    struct Opened *replaced;    /* by this one, and perhaps still in use */
    Fault damage;               /* kept so that a search does not open a bad file again and again */
} Opened;

typedef struct {
    Opened *_Atomic of_kind[TABLE_KINDS];
} Files;

struct Tables {
    ThreadSlots threads;
    Cache cache;
    Catalogue catalogue;
    Files *files; /* one for each listing */
    char **folders;
    int folder_count;
    Monitor opening;
    uint64_t pages; /* numbered so far; guarded by `opening` */
};

static bool set_up(Tables *tables, const char *const *folders, int folder_count, size_t cache_bytes,
                   Fault *fault) {
    if (!catalogue_read(&tables->catalogue, folders, folder_count, fault))
        return false;
    tables->files = calloc(tables->catalogue.count + 1, sizeof *tables->files);
    tables->folders = calloc((size_t)folder_count + 1, sizeof *tables->folders);
    if (!tables->files || !tables->folders)
        return FAIL_MEMORY(fault);
    for (int i = 0; i < folder_count; i++) {
        tables->folders[tables->folder_count++] = strdup(folders[i]);
        if (!tables->folders[i])
            return FAIL_MEMORY(fault);
    }
    return cache_init(&tables->cache, cache_bytes, fault);
}

Tables *tables_open(const char *const *folders, int folder_count, size_t cache_bytes,
                    Fault *fault) {
    Tables *tables = memory_aligned(_Alignof(Tables), sizeof *tables);
    if (!tables) {
        (void)FAIL_MEMORY(fault);
        return NULL;
    }
    memset(tables, 0, sizeof *tables);
    monitor_init(&tables->opening);
    if (set_up(tables, folders, folder_count, cache_bytes, fault))
        return tables;
    tables_close(tables);
    return NULL;
}

static void opened_free(Opened *opened) {
    for (Opened *next; opened; opened = next) {
        next = opened->replaced;
        table_file_close(&opened->file);
        free(opened);
    }
}

void tables_close(Tables *tables) {
    if (!tables)
        return;
    for (size_t i = 0; tables->files && i < tables->catalogue.count; i++)
        for (int kind = 0; kind < TABLE_KINDS; kind++) {
            opened_free(atomic_load(&tables->files[i].of_kind[kind]));
        }
    for (int i = 0; i < tables->folder_count; i++)
        free(tables->folders[i]);
    free(tables->folders);
    free(tables->files);
    catalogue_free(&tables->catalogue);
    cache_free(&tables->cache);
    thread_slots_free(&tables->threads);
    monitor_free(&tables->opening);
    memory_free_aligned(tables);
}

bool tables_renew_cache(Tables *tables, size_t cache_bytes, Fault *fault) {
    cache_free(&tables->cache);
    return cache_init(&tables->cache, cache_bytes, fault);
}

static unsigned kinds_in(const Tables *tables, const CatalogueSlot *slot) {
    return slot->key ? tables->catalogue.listings[slot->listing].kinds : 0;
}

static unsigned kinds_of(const Tables *tables, MaterialKey key) {
    return key_is_armed(key) ? kinds_in(tables, catalogue_slot(&tables->catalogue, key))
                             : ALL_KINDS;
}

unsigned tables_kinds(const Tables *tables, const Material *material) {
    return kinds_of(tables, material_key(material));
}

unsigned tables_board_kinds(const Tables *tables, const Board *board) {
    return kinds_of(tables, board_key(board));
}

size_t tables_count(const Tables *tables) {
    return tables->catalogue.count;
}

Material tables_material(const Tables *tables, size_t index) {
    return tables->catalogue.listings[index].material;
}

CacheCounts tables_cache_counts(const Tables *tables) {
    return (CacheCounts){thread_slots_total(&tables->threads, CACHE_HIT),
                         thread_slots_total(&tables->threads, CACHE_MISS), tables->cache.bytes};
}

void tables_report_missing(const Material *material, TableKind kind, Fault *fault) {
    if (!fault)
        return;
    /* A search of no folders words it as a search of many would. */
    Material stored = material_stored(material);
    TableFile none;
    table_file_find(&none, NULL, 0, &stored, kind, fault);
}

static void number_pages(Tables *tables, Opened *opened) {
    const Header *header = &opened->file.header;
    for (int side = 0; side < header->section_count; side++) {
        const Section *section = &header->sections[side];
        if (section->layers == 0)
            continue;
        uint64_t pages = (block_bytes(section) - 1) / CACHE_PAGE_BYTES + 1;
        opened->first_page[side] = tables->pages + 1;
        tables->pages += section->blocks * (unsigned)section->layers * pages;
    }
}

/* NULL after a fault that may pass, such as a lack of memory or descriptors. */
static Opened *open_file(Tables *tables, const Material *material, TableKind kind, Fault *fault) {
    Opened *opened = calloc(1, sizeof *opened);
    if (!opened) {
        (void)FAIL_MEMORY(fault);
        return NULL;
    }
    if (table_file_find(&opened->file, (const char *const *)tables->folders, tables->folder_count,
                        material, kind, &opened->damage)) {
        number_pages(tables, opened);
    } else if (opened->damage.kind != FAULT_DAMAGED) {
        if (fault)
            *fault = opened->damage;
        free(opened);
        return NULL;
    }
    return opened;
}

static const Opened *open_once(Tables *tables, uint32_t listing, TableKind kind, Fault *fault) {
    monitor_lock(&tables->opening);
    Opened *opened = atomic_load(&tables->files[listing].of_kind[kind]);
    if (!opened) {
        opened = open_file(tables, &tables->catalogue.listings[listing].material, kind, fault);
        atomic_store(&tables->files[listing].of_kind[kind], opened);
    }
    monitor_unlock(&tables->opening);
    return opened;
}

/* The slot must list a file of this kind. */
static inline const Opened *use_file(Tables *tables, const CatalogueSlot *slot, TableKind kind,
                                     Fault *fault) {
    const Opened *opened =
        atomic_load_explicit(&tables->files[slot->listing].of_kind[kind], memory_order_acquire);
    if (!opened)
        opened = open_once(tables, slot->listing, kind, fault);
    if (!opened || opened->damage.kind == FAULT_NONE)
        return opened;
    if (fault)
        *fault = opened->damage;
    return NULL;
}

const TableFile *tables_file(Tables *tables, const Material *material, TableKind kind,
                             Fault *fault) {
    const CatalogueSlot *slot = catalogue_slot(&tables->catalogue, material_key(material));
    if (!(kinds_in(tables, slot) >> kind & 1)) {
        tables_report_missing(material, kind, fault);
        return NULL;
    }
    const Opened *opened = use_file(tables, slot, kind, fault);
    return opened ? &opened->file : NULL;
}

/* One block of one layer. */
typedef struct {
    const Opened *opened;
    Side side;
    int layer;
    uint64_t block;
} BlockName;

/* Most blocks are far shorter than the longest. So all first pages are numbered before all second
 * ones, which leaves few gaps among the pages in use. */
static inline uint64_t page_of(const BlockName *name, size_t page) {
    const Section *section = &name->opened->file.header.sections[name->side];
    return name->opened->first_page[name->side] +
           (page * (unsigned)section->layers + (unsigned)name->layer) * section->blocks +
           name->block;
}

static void store_page(Tables *tables, const BlockName *name, const uint8_t *bytes, size_t size,
                       size_t page) {
    cache_store(&tables->cache, page_of(name, page), bytes + page * CACHE_PAGE_BYTES,
                smaller(size - page * CACHE_PAGE_BYTES, CACHE_PAGE_BYTES));
}

/* The two pages that were asked for go last, in case the cache is smaller than the block. */
static void store_block(Tables *tables, const BlockName *name, const uint8_t *bytes, size_t size,
                        size_t number_page, size_t entry_page) {
    for (size_t page = 0; page * CACHE_PAGE_BYTES < size; page++)
        if (page != number_page && page != entry_page)
            store_page(tables, name, bytes, size, page);
    store_page(tables, name, bytes, size, number_page);
    store_page(tables, name, bytes, size, entry_page);
}

static bool decode_byte(Tables *tables, const BlockName *name, EntryPlace place, uint8_t *byte,
                        Fault *fault) {
    thread_slots_count(&tables->threads, CACHE_MISS);
    BlockDecoder *decoder = thread_slots_borrow_decoder(&tables->threads);
    if (!decoder)
        return FAIL_MEMORY(fault);
    const TableFile *file = &name->opened->file;
    size_t size = table_file_read(file, name->side, name->layer, name->block, decoder->context,
                                  decoder->block, fault);
    if (size > 0) {
        const uint8_t *at =
            block_row(&file->header.sections[name->side], decoder->block, place.row) +
            place.bit / 8;
        *byte = *at;
        store_block(tables, name, decoder->block, size,
                    place.row * sizeof(uint16_t) / CACHE_PAGE_BYTES,
                    (size_t)(at - decoder->block) / CACHE_PAGE_BYTES);
    }
    thread_slots_return_decoder(&tables->threads, decoder);
    return size > 0;
}

static inline bool read_cached(Tables *tables, const BlockName *name, size_t offset, void *out,
                               size_t size) {
    return cache_read(&tables->cache, page_of(name, offset / CACHE_PAGE_BYTES),
                      offset % CACHE_PAGE_BYTES, out, size);
}

/* The byte that holds an entry. */
static inline bool read_byte(Tables *tables, const BlockName *name, const Section *section,
                             EntryPlace place, uint8_t *byte, Fault *fault) {
    uint16_t distinct = 0;
    if ((section->numbers_bytes > 0 &&
         !read_cached(tables, name, place.row * sizeof distinct, &distinct, sizeof distinct)) ||
        !read_cached(tables, name, distinct_row_offset(section, distinct) + place.bit / 8, byte, 1))
        return decode_byte(tables, name, place, byte, fault);
    thread_slots_count(&tables->threads, CACHE_HIT);
    return true;
}

static inline const Symbol *read_entry(Tables *tables, const Opened *opened, SectionView view,
                                       uint64_t number, Fault *fault) {
    const Section *section = view.section;
    EntryPlace place = entry_place(section, number);
    unsigned code = 0;
    for (BlockName name = {opened, view.side, section->layers, place.block}; name.layer-- > 0;) {
        uint8_t byte = 0;
        if (!read_byte(tables, &name, section, place, &byte, fault))
            return NULL;
        code = code * LAYER_RADIX + entry_in_byte(section, byte, place.bit);
    }
    return section_symbol(view, code, fault);
}

/* A file keeps its descriptor only while few are in use, and is then opened again by its name. If
 * it has been packed meanwhile, the new one takes over. Returns NULL if there is no such file. */
static const Opened *follow_replacement(Tables *tables, const Opened *old) {
    const Header *header = &old->file.header;
    const CatalogueSlot *slot = catalogue_slot(&tables->catalogue, material_key(&header->material));
    Opened *_Atomic *place = &tables->files[slot->listing].of_kind[header->kind];
    monitor_lock(&tables->opening);
    Opened *present = atomic_load(place);
    Opened *found =
        present == old ? open_file(tables, &header->material, header->kind, NULL) : NULL;
    if (found && found->file.path && table_file_is_copy(&old->file, &found->file)) {
        found->replaced = present;
        atomic_store(place, present = found);
    } else {
        opened_free(found);
    }
    monitor_unlock(&tables->opening);
    return present == old ? NULL : present;
}

static const Symbol *read_symbol(Tables *tables, const Opened *opened, SectionView view,
                                 const Board *board, Fault *fault) {
    for (;;) {
        if (view.section->layers == 0)
            return section_symbol(view, 0, fault);
        uint64_t number = layout_number(&view.section->layout, board, view.swapped);
        const Symbol *symbol = read_entry(tables, opened, view, number, fault);
        if (symbol || !(opened = follow_replacement(tables, opened)))
            return symbol;
        view.file = &opened->file;
        view.section = &opened->file.header.sections[view.side];
    }
}

/* Entries that differ in one digit mostly lie in one block, and often in one word of one distinct
 * row. So this remembers the last word that it read. */
typedef struct {
    uint64_t block;
    size_t word; /* its place in the block */
    uint8_t bytes[sizeof(uint64_t)];
} LastWord;

static inline const uint8_t *read_near(Tables *tables, const BlockName *name, size_t offset,
                                       LastWord *last) {
    size_t word = offset / sizeof last->bytes;
    if (last->block != name->block || last->word != word) {
        bool found = cache_read_words(&tables->cache, page_of(name, word / CACHE_PAGE_WORDS),
                                      word % CACHE_PAGE_WORDS, 1, last->bytes);
        last->block = found ? name->block : UINT64_MAX;
        last->word = word;
        if (!found)
            return NULL;
    }
    return last->bytes + offset % sizeof last->bytes;
}

/* Returns false unless the section has rows and one layer, as nearly all do, and the cache has the
 * entry. `last` is for the rows' numbers, and for the entries. */
static inline bool read_code_near(Tables *tables, SectionView view, uint64_t number,
                                  LastWord last[2], unsigned *code) {
    const Section *section = view.section;
    if (section->layers != 1 || section->numbers_bytes == 0)
        return false;
    EntryPlace place = entry_place(section, number);
    BlockName name = {(const Opened *)view.file, view.side, 0, place.block};
    uint16_t distinct;
    const uint8_t *at = read_near(tables, &name, place.row * sizeof distinct, &last[0]);
    if (!at)
        return false;
    memcpy(&distinct, at, sizeof distinct);
    at = read_near(tables, &name, distinct_row_offset(section, distinct) + place.bit / 8, &last[1]);
    if (at)
        *code = entry_in_byte(section, *at, place.bit);
    return at != NULL;
}

bool tables_symbols(Tables *tables, SectionView view, const uint64_t *numbers, int count,
                    const Symbol **symbols, Fault *fault) {
    LastWord last[2] = {{.block = UINT64_MAX}, {.block = UINT64_MAX}};
    for (int i = 0; i < count; i++) {
        unsigned code = 0;
        symbols[i] =
            view.section->layers == 0 || read_code_near(tables, view, numbers[i], last, &code)
                ? section_symbol(view, code, fault)
                : read_entry(tables, (const Opened *)view.file, view, numbers[i], fault);
        if (!symbols[i])
            return false;
    }
    return true;
}

bool tables_result(Tables *tables, const Board *board, Result *result, Fault *fault) {
    MaterialKey key = board_key(board);
    *result = DRAW;
    if (!key_is_armed(key))
        return true;
    const CatalogueSlot *slot = catalogue_slot(&tables->catalogue, key);
    if (!(kinds_in(tables, slot) >> TABLE_WDL & 1)) {
        Material material = material_of(board);
        tables_report_missing(&material, TABLE_WDL, fault);
        return false;
    }
    const Opened *opened = use_file(tables, slot, TABLE_WDL, fault);
    if (!opened)
        return false;
    SectionView view = section_view(&opened->file, !slot->swapped, (Side)board->to_move);
    const Symbol *symbol = read_symbol(tables, opened, view, board, fault);
    if (symbol)
        *result = symbol->result;
    return symbol != NULL;
}

static bool take_distance(const TableFile *file, const Symbol *symbol, Value *value, Fault *fault) {
    if (!symbol_agrees(file, symbol, value->result, fault))
        return false;
    if (file->header.kind == TABLE_DTM) {
        value->dtm = symbol->distance;
    } else {
        value->dtc = symbol->distance;
        value->dtc_by_rule = is_by_rule(symbol->result);
    }
    return true;
}

bool tables_read_distances(Tables *tables, const Board *board, unsigned *kinds, Value *value,
                           Fault *fault) {
    const CatalogueSlot *slot = catalogue_slot(&tables->catalogue, board_key(board));
    *kinds &= value->result == DRAW ? 0 : kinds_in(tables, slot) & ~(1U << TABLE_WDL);
    for (int kind = TABLE_DTM; kind <= TABLE_DTC; kind++) {
        if (!(*kinds >> kind & 1))
            continue;
        const Opened *opened = use_file(tables, slot, (TableKind)kind, fault);
        if (!opened)
            return false;
        SectionView view = section_view(&opened->file, !slot->swapped, (Side)board->to_move);
        if (value->result > DRAW && view.section->omitted_symbols)
            continue;
        const Symbol *symbol = read_symbol(tables, opened, view, board, fault);
        if (!symbol || !take_distance(view.file, symbol, value, fault))
            return false;
        *kinds &= ~(1U << kind);
    }
    return true;
}
