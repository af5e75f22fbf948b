#include "probe/catalogue.h"

#include "platform/amounts.h"
#include "platform/file.h"
#include "probe/format.h"

#include <stdlib.h>
#include <string.h>

MaterialKey material_key(const Material *material) {
    MaterialKey key = 0;
    for (int side = 0; side < SIDES; side++)
        for (int kind = 0; kind < KINDS; kind++)
            key += material->count[side][kind] * piece_key(piece_of((Side)side, (Kind)kind));
    return key;
}

static bool append(Catalogue *catalogue, const Listing *listing, Fault *fault) {
    if (!MAKE_ROOM(catalogue->listings, catalogue->count))
        return FAIL_MEMORY(fault);
    catalogue->listings[catalogue->count++] = *listing;
    return true;
}

static bool add_if_table(void *catalogue, const char *name, Fault *fault) {
    Listing listing;
    const char *extension = table_name_read(name, &listing.material);
    for (TableKind kind = TABLE_WDL; extension && kind <= TABLE_DTC; kind++) {
        listing.kinds = 1U << kind;
        if (strcmp(extension, table_kind_name(kind)) == 0)
            return append(catalogue, &listing, fault);
    }
    return true;
}

static int compare_listings(const void *a, const void *b) {
    return memcmp(&((const Listing *)a)->material, &((const Listing *)b)->material,
                  sizeof(Material));
}

/* Turns a listing for each file into one for each material. */
static void merge_listings(Catalogue *catalogue) {
    if (catalogue->count == 0)
        return;
    Listing *last = catalogue->listings;
    qsort(catalogue->listings, catalogue->count, sizeof *last, compare_listings);
    for (size_t i = 1; i < catalogue->count; i++) {
        const Listing *listing = &catalogue->listings[i];
        if (material_equals(&listing->material, &last->material))
            last->kinds |= listing->kinds;
        else
            *++last = *listing;
    }
    catalogue->count = (size_t)(last - catalogue->listings) + 1;
}

static bool fill_slots(Catalogue *catalogue, Fault *fault) {
    /* At most a quarter full, so that a search seldom takes a second step. */
    catalogue->slot_bits = 1;
    while ((size_t)1 << catalogue->slot_bits < catalogue->count * SIDES * 4)
        catalogue->slot_bits++;
    catalogue->slots = calloc((size_t)1 << catalogue->slot_bits, sizeof *catalogue->slots);
    if (!catalogue->slots)
        return FAIL_MEMORY(fault);
    for (uint32_t i = 0; i < catalogue->count; i++) {
        const Material *stored = &catalogue->listings[i].material;
        Material swapped = material_swapped(stored);
        /* The stored way comes last, since a symmetric material has one key. */
        MaterialKey key = material_key(&swapped);
        *catalogue_slot(catalogue, key) = (CatalogueSlot){key, i, true};
        key = material_key(stored);
        *catalogue_slot(catalogue, key) = (CatalogueSlot){key, i, false};
    }
    return true;
}

bool catalogue_read(Catalogue *catalogue, const char *const *folders, int folder_count,
                    Fault *fault) {
    *catalogue = (Catalogue){0};
    for (int i = 0; i < folder_count; i++)
        if (!folder_list(folders[i], add_if_table, catalogue, fault))
            return false;
    merge_listings(catalogue);
    return fill_slots(catalogue, fault);
}

void catalogue_free(Catalogue *catalogue) {
    free(catalogue->listings);
    free(catalogue->slots);
    *catalogue = (Catalogue){0};
}
