#include "gen/omitted_wins.h"

#include "gen/input/captures.h"
#include "gen/input/stored.h"
#include "gen/output/plain_blocks.h"
#include "gen/solver/retrograde.h"

#include <stdlib.h>

static bool read_what_wins_need(Solution *solution, Side winner, const SubtableSource *source,
                                Fault *fault) {
    const Grid *grid = &solution->grid;
    Subtable *tables = calloc(KINDS, sizeof *tables);
    if (!tables)
        return FAIL_MEMORY(fault);
    /* No king is captured, so its place is free for the table itself. */
    bool ok = subtables_open(tables, grid, winner, source, fault) &&
              read_captures(solution, winner, tables, fault) &&
              subtable_open(&tables[KING], &grid->material, opponent(winner), &grid->cast, source,
                            fault) &&
              read_stored(solution, opponent(winner), &tables[KING],
                          (StoredUse){.ledgers = solution->decided[opponent(winner)]}, fault);
    subtables_free(tables);
    free(tables);
    return ok;
}

/* The file's header still counts the wins by distance, which is a check on all of this. */
static bool matches_header(const Section *restored, const Section *stored) {
    const Symbol *omitted = stored->symbols + section_used_symbols(stored);
    bool same = restored->symbol_count == stored->omitted_symbols;
    for (uint32_t i = 0; same && i < restored->symbol_count; i++)
        same = restored->symbols[i].result == omitted[i].result &&
               restored->symbols[i].distance == omitted[i].distance &&
               restored->symbols[i].count == omitted[i].count;
    return same;
}

bool restore_wins(Subtable *table, const SubtableSource *source, Solution *above, Fault *fault) {
    if (!table->distances.section || table->distances.section->omitted_symbols == 0)
        return true;
    Store store = {.path = source->scratch, .mode = FILE_SCRATCH};
    Solution *own = solution_new(&table->distance_file.header.material, above->team, store, fault);
    if (!own)
        return false;
    own->keeps_wins = true;
    bool ok = read_what_wins_need(own, table->side, source, fault) &&
              solve_wins_from_losses(own, table->side, fault);
    solution_forget(own, FOR_TABLE);
    ok = ok && write_plain_blocks(own, table->side, &table->wins_section, &table->wins.restored,
                                  &above->archive, fault);
    solution_free(own);
    table->wins.section = &table->wins_section;
    return ok &&
           (matches_header(table->wins.section, table->distances.section) ||
            subtable_is_inconsistent(table, fault)) &&
           decoded_init(&table->wins, fault);
}
