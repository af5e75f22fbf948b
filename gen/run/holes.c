#include "gen/run/holes.h"

#include <stdlib.h>

Neighbourhood *holes_around(const Holes *holes, const Material *material) {
    Neighbourhood *table = holes->tables;
    while (!material_equals(&table->material, material))
        table++;
    return table;
}

/* Lists the tables one capture below, and returns their number. */
static int list_below(const Holes *holes, const Neighbourhood *table,
                      Neighbourhood *below[MAX_CAPTURED_MATERIALS]) {
    Material materials[MAX_CAPTURED_MATERIALS];
    int count = material_captured(&table->material, materials);
    for (int i = 0; i < count; i++)
        below[i] = holes_around(holes, &materials[i]);
    return count;
}

bool holes_find(Holes *holes, const Tables *tables, const Material *tops, size_t top_count,
                Fault *fault) {
    *holes = (Holes){0};
    Material *closure;
    size_t count;
    if (!material_closure(tops, top_count, &closure, &count, fault))
        return false;
    holes->tables = calloc(count + 1, sizeof *holes->tables);
    if (!holes->tables) {
        free(closure);
        return FAIL_MEMORY(fault);
    }
    Neighbourhood *below[MAX_CAPTURED_MATERIALS];
    for (; holes->count < count; holes->count++) {
        const Material *material = &closure[holes->count];
        Neighbourhood *table = &holes->tables[holes->count];
        *table = (Neighbourhood){*material, tables_kinds(tables, material), ALL_KINDS, 0};
        for (int i = list_below(holes, table, below); i-- > 0;)
            table->kinds_below &= below[i]->kinds & below[i]->kinds_below;
    }
    free(closure);
    for (size_t place = holes->count; place-- > 0;) {
        const Neighbourhood *table = &holes->tables[place];
        for (int i = list_below(holes, table, below); i-- > 0;)
            below[i]->kinds_above |= table->kinds | table->kinds_above;
    }
    return true;
}

void holes_free(Holes *holes) {
    free(holes->tables);
    *holes = (Holes){0};
}
