#include "gen/input/subtable.h"

#include <stdlib.h>

static bool open_section(const TableFile *file, Side side, Decoded *decoded, Fault *fault) {
    *decoded = (Decoded){.section = &file->header.sections[side], .file = file, .side = side};
    return decoded_init(decoded, fault);
}

static bool open_file(TableFile *file, const SubtableSource *source, const Material *material,
                      TableKind kind, Fault *fault) {
    return source->path && kind == source->kind
               ? table_file_open(file, source->path, material, kind, fault)
               : table_file_find(file, source->folders, source->folder_count, material, kind,
                                 fault);
}

static void find_slots(Subtable *table, const Cast *cast) {
    for (int g = 0; g < table->group_count; g++) {
        const Group *group = &table->groups[g];
        for (int slot = cast->first[group->side + 1]; slot-- > cast->first[group->side];) {
            Kind kind = piece_kind(cast->pieces[slot]);
            if ((is_attacker(kind) ? kind : KING) != group->kind)
                continue;
            table->first_slot[g] = slot;
            if (table->end_slot[g] == 0)
                table->end_slot[g] = slot + 1;
        }
    }
}

bool subtable_open(Subtable *table, const Material *material, Side to_move, const Cast *cast,
                   const SubtableSource *source, Fault *fault) {
    *table = (Subtable){0};
    if (material_armed_sides(material) == 0)
        return true;
    Material stored = material_stored(material);
    if (!open_file(&table->wdl_file, source, &stored, TABLE_WDL, fault))
        return false;
    SectionView view = section_view(&table->wdl_file, material_is_stored(material), to_move);
    table->side = view.side;
    table->group_count = material_groups(&stored, table->groups);
    for (int g = 0; g < table->group_count; g++)
        table->groups[g].side ^= view.swapped;
    find_slots(table, cast);
    if (!open_section(&table->wdl_file, table->side, &table->wdl, fault))
        return false;
    return source->kind == TABLE_WDL ||
           (open_file(&table->distance_file, source, &stored, source->kind, fault) &&
            open_section(&table->distance_file, table->side, &table->distances, fault));
}

void subtable_free(Subtable *table) {
    decoded_free(&table->wdl);
    decoded_free(&table->distances);
    decoded_free(&table->wins);
    free(table->wins_section.symbols);
    table_file_close(&table->wdl_file);
    table_file_close(&table->distance_file);
}

bool subtables_open(Subtable tables[KINDS], const Grid *grid, Side mover,
                    const SubtableSource *source, Fault *fault) {
    Side enemy = opponent(mover);
    for (Kind kind = ROOK; kind <= ELEPHANT; kind++) {
        Material rest = grid->material;
        if (rest.count[enemy][kind]-- > 0 &&
            !subtable_open(&tables[kind], &rest, enemy, &grid->cast, source, fault))
            return false;
    }
    return true;
}

void subtables_free(Subtable tables[KINDS]) {
    for (int kind = 0; kind < KINDS; kind++)
        subtable_free(&tables[kind]);
}

bool subtable_is_inconsistent(const Subtable *table, Fault *fault) {
    const TableFile *file = table->distances.section ? &table->distance_file : &table->wdl_file;
    return table_file_report(file, "it contradicts itself or another table", fault);
}
