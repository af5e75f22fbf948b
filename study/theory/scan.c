#include "study/theory/scan.h"

#include "platform/amounts.h"
#include "study/theory/tasks.h"
#include "study/theory/walk.h"

#include <stdlib.h>

typedef struct {
    const Inquiry *inquiry;
    const Visitor *visitor;
    Side to_move;
    SectionView view;
    Walk walk;
    BlockDecoder **decoders; /* for each thread and layer, made when first needed */
} Scan;

static bool visit_entry(const Scan *scan, uint64_t number, const Symbol *value, Fault *fault) {
    const Layout *layout = &scan->view.section->layout;
    const Filter *filter = &scan->inquiry->filter;
    const Visitor *visitor = scan->visitor;
    Board board;
    if (!layout_board(layout, number, scan->view.side, &board))
        return true;
    if (scan->view.swapped)
        board_swap_sides(&board);

    bool as_it_is = filter_conditions_hold(filter, &board, false);
    bool mirrored =
        layout_images(layout, number) > 1 && filter_conditions_hold(filter, &board, true);
    if (!(as_it_is || mirrored) || !filter_admits(filter, &board))
        return true;
    if (as_it_is && !visitor->visit(visitor->context, &board, value, fault))
        return false;
    board_mirror(&board);
    return !mirrored || visitor->visit(visitor->context, &board, value, fault);
}

/* Marks the bytes of the first layer that may hold a wanted entry, or one that is damaged. */
static void mark_bytes(const Scan *scan, bool marked[UINT8_MAX + 1]) {
    const Section *section = scan->view.section;
    uint32_t used = section_used_symbols(section);
    bool wanted[UINT8_MAX + 1];
    for (uint32_t entry = 0; entry <= UINT8_MAX; entry++) {
        wanted[entry] = entry >= used;
        for (uint32_t code = entry; code < used; code += LAYER_RADIX)
            wanted[entry] |= scan->visitor->wants(scan->visitor->context, scan->to_move,
                                                  &section->symbols[code]);
    }
    for (unsigned value = 0; value <= UINT8_MAX; value++) {
        marked[value] = false;
        for (int entry = 0; entry < 8 / section->bits; entry++)
            marked[value] |= wanted[value >> entry * section->bits & ((1U << section->bits) - 1)];
    }
}

static size_t next_marked(const uint8_t *bytes, size_t at, size_t end, const bool *marked) {
    while (at + 4 <= end && !(marked[bytes[at]] | marked[bytes[at + 1]] | marked[bytes[at + 2]] |
                              marked[bytes[at + 3]]))
        at += 4;
    while (at < end && !marked[bytes[at]])
        at++;
    return at;
}

/* `first` is the number of the row's first entry. `layers` are unused where there is one value. */
static bool scan_row(const Scan *scan, uint8_t *const layers[MAX_LAYERS], uint32_t row,
                     uint64_t first, const bool *marked, Fault *fault) {
    const Section *section = scan->view.section;
    uint64_t count = smaller(section->layout.size - first, section->row_entries);
    const uint8_t *bytes = section->layers > 0 ? block_row(section, layers[0], row) : NULL;
    size_t per_byte = 8 / section->bits;
    for (uint64_t i = 0; i < count;) {
        if (bytes)
            i = larger(i, next_marked(bytes, i / per_byte, (count - 1) / per_byte + 1, marked) *
                              per_byte);
        if (i >= count)
            break;
        EntryPlace place = {.row = row, .bit = (uint32_t)i * (unsigned)section->bits};
        const Symbol *value =
            section_symbol(scan->view, section_code(section, layers, place), fault);
        if (!value)
            return false;
        bool wanted = scan->visitor->wants(scan->visitor->context, scan->to_move, value);
        uint64_t skipped = wanted ? walk_skip(&scan->walk, first + i) - (first + i) : 1;
        if (skipped == 0 && !visit_entry(scan, first + i, value, fault))
            return false;
        i += skipped > 0 ? skipped : 1;
    }
    return true;
}

static bool scan_block(void *context, int thread, uint64_t block, Fault *fault) {
    const Scan *scan = context;
    const Section *section = scan->view.section;
    uint8_t *layers[MAX_LAYERS] = {0};
    for (int layer = 0; layer < section->layers && layer < MAX_LAYERS; layer++) {
        BlockDecoder **decoder = &scan->decoders[thread * MAX_LAYERS + layer];
        if (!*decoder && !(*decoder = block_decoder_new()))
            return FAIL_MEMORY(fault);
        layers[layer] = (*decoder)->block;
        if (!table_file_read(scan->view.file, scan->view.side, layer, block, (*decoder)->context,
                             layers[layer], fault))
            return false;
    }
    bool marked[UINT8_MAX + 1];
    mark_bytes(scan, marked);
    for (uint32_t row = 0; row < section_rows_in(section, block); row++)
        if (!scan_row(scan, layers, row, (block * section->block_rows + row) * section->row_entries,
                      marked, fault))
            return false;
    return true;
}

static bool wants_any(const Scan *scan) {
    const Section *section = scan->view.section;
    for (uint32_t code = 0; code < section_used_symbols(section); code++)
        if (scan->visitor->wants(scan->visitor->context, scan->to_move, &section->symbols[code]))
            return true;
    return false;
}

bool scan_file(const Inquiry *inquiry, TableKind kind, const Visitor *visitor, Fault *fault) {
    size_t decoders = (size_t)inquiry->threads * MAX_LAYERS;
    Scan scan = {inquiry, visitor, .decoders = calloc(decoders, sizeof(BlockDecoder *))};
    bool ok = scan.decoders || FAIL_MEMORY(fault);
    for (Side side = RED; ok && side <= BLACK; side++) {
        scan.to_move = side;
        ok = section_find(inquiry->tables, &inquiry->material, kind, side, &scan.view, fault);
        if (!ok || !inquiry->filter.to_move[side] || !wants_any(&scan))
            continue;
        ok =
            walk_plan_digits(&scan.walk, inquiry, scan.view, fault) &&
            run_tasks(inquiry, visitor->stage, scan.view.section->blocks, scan_block, &scan, fault);
        walk_free(&scan.walk);
    }
    for (size_t i = 0; scan.decoders && i < decoders; i++)
        block_decoder_free(scan.decoders[i]);
    free((void *)scan.decoders);
    return ok;
}
