#include "study/review/wanted.h"

#include "platform/amounts.h"

#include <stdlib.h>
#include <string.h>

static WantedTable size_up(const Material *material, uint64_t most_positions) {
    WantedTable table = {.material = material_stored(material)};
    table.has_estimate = build_estimate(&table.material, ALL_KINDS, 1, 0, &table.estimate, NULL);
    table.within_limit = table.has_estimate && table.estimate.positions <= most_positions;
    return table;
}

bool material_is_within(const Material *material, uint64_t most_positions) {
    return size_up(material, most_positions).within_limit;
}

static int compare_materials(const Material *one, const Material *other) {
    return memcmp(one, other, sizeof *one);
}

/* Until they are ranked, the tables are in the order of their materials. */
static size_t place_of(const WantedTables *wanted, const Material *material) {
    size_t low = 0;
    for (size_t high = wanted->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (compare_materials(&wanted->tables[middle].material, material) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const WantedTable *wanted_add(WantedTables *wanted, const Material *material) {
    if (!MAKE_ROOM(wanted->tables, wanted->count))
        return NULL;
    size_t place = place_of(wanted, material);
    WantedTable *table = &wanted->tables[place];
    if (place == wanted->count || !material_equals(&table->material, material)) {
        memmove(table + 1, table, (wanted->count++ - place) * sizeof *table);
        *table = size_up(material, wanted->most_positions);
    }
    table->records++;
    return table;
}

static int compare_ranks(const void *one, const void *other) {
    const WantedTable *a = one;
    const WantedTable *b = other;
    if (a->within_limit != b->within_limit)
        return b->within_limit - a->within_limit;
    if (a->has_estimate != b->has_estimate)
        return b->has_estimate - a->has_estimate;
    if (a->records != b->records)
        return b->records - a->records;
    if (a->has_estimate && a->estimate.cpu_seconds != b->estimate.cpu_seconds)
        return a->estimate.cpu_seconds < b->estimate.cpu_seconds ? -1 : 1;
    return compare_materials(&a->material, &b->material);
}

void wanted_rank(WantedTables *wanted) {
    if (wanted->count > 0)
        qsort(wanted->tables, wanted->count, sizeof *wanted->tables, compare_ranks);
}

static bool is_part_of(const Material *part, const Material *whole) {
    for (int side = 0; side < SIDES; side++)
        for (int kind = 0; kind < KINDS; kind++)
            if (part->count[side][kind] > whole->count[side][kind])
                return false;
    return true;
}

static bool is_below_another(const WantedTables *wanted, const WantedTable *table) {
    Material swapped = material_swapped(&table->material);
    for (const WantedTable *other = wanted->tables; other < wanted->tables + wanted->count; other++)
        if (other != table && other->within_limit &&
            (is_part_of(&table->material, &other->material) ||
             is_part_of(&swapped, &other->material)))
            return true;
    return false;
}

size_t wanted_tops(const WantedTables *wanted, Material *tops) {
    size_t count = 0;
    for (const WantedTable *table = wanted->tables; table < wanted->tables + wanted->count; table++)
        if (table->within_limit && !is_below_another(wanted, table))
            tops[count++] = table->material;
    return count;
}

void wanted_free(WantedTables *wanted) {
    free(wanted->tables);
    *wanted = (WantedTables){0};
}
