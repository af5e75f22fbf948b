/* The one reader of a file's entries, for the prober, the generator and the scans. */
#ifndef PROBE_SECTION_H
#define PROBE_SECTION_H

#include "probe/file.h"

/* The section of a file that holds one side to move of a material, as the caller colours it. */
typedef struct {
    const TableFile *file;
    const Section *section;
    Side side;    /* to move, in the file's colours */
    bool swapped; /* whether those differ from the caller's */
} SectionView;

/* `stored` tells whether the caller has the material the way round that the file does. */
static inline SectionView section_view(const TableFile *file, bool stored, Side to_move) {
    bool swapped = file->header.section_count == 1 ? to_move == BLACK : !stored;
    Side side = swapped ? opponent(to_move) : to_move;
    return (SectionView){file, &file->header.sections[side], side, swapped};
}

/* The code of an entry, given its block of each layer. */
static inline unsigned section_code(const Section *section, uint8_t *const layers[MAX_LAYERS],
                                    EntryPlace place) {
    unsigned code = 0;
    for (int layer = section->layers; layer-- > 0;)
        code = code * LAYER_RADIX + block_entry(section, layers[layer], place);
    return code;
}

/* The symbol of a code. NULL, with a fault, if there is none. */
static inline const Symbol *section_symbol(SectionView view, unsigned code, Fault *fault) {
    if (code < section_used_symbols(view.section))
        return &view.section->symbols[code];
    table_file_report(view.file, "a damaged entry stands for no value", fault);
    return NULL;
}

/* Holds a distance file's symbol against the WDL file's result. DTC's own flag may call a by-rule
 * result plain, but never the other way round. */
static inline bool symbol_agrees(const TableFile *file, const Symbol *symbol, Result result,
                                 Fault *fault) {
    Result plain = result > DRAW ? WIN : LOSS;
    return symbol->result == result ||
           (file->header.kind == TABLE_DTC && symbol->result == plain) ||
           table_file_report(file, "it contradicts the WDL file", fault);
}

#endif
