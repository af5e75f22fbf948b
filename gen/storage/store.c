#include "gen/storage/store.h"

#include "platform/amounts.h"

#include <stdlib.h>

/* A vacant extent smaller than this is not worth a look at every write. */
enum { LEAST_VACANCY = 1 << 12 };

void store_init(Store *store) {
    monitor_init(&store->lock);
}

void store_free(Store *store) {
    file_close(&store->file);
    monitor_free(&store->lock);
    free(store->vacant.each);
    free(store->vacant_after_save.each);
}

static uint64_t take_room(Store *store, size_t size) {
    Extents *vacant = &store->vacant;
    for (size_t i = vacant->count; i-- > 0;) {
        Extent *extent = &vacant->each[i];
        if (extent->size < size)
            continue;
        uint64_t offset = extent->offset;
        *extent = (Extent){offset + size, extent->size - size};
        if (extent->size < LEAST_VACANCY)
            *extent = vacant->each[--vacant->count];
        return offset;
    }
    return (store->size += size) - size;
}

bool store_write(Store *store, const void *bytes, size_t size, uint64_t *offset, Fault *fault) {
    monitor_lock(&store->lock);
    bool ok = store->file.path || file_open(&store->file, store->path, store->mode, fault);
    *offset = take_room(store, size);
    store->is_unsynced = true;
    monitor_unlock(&store->lock);
    return ok && file_write(&store->file, *offset, bytes, size, fault);
}

void store_vacate(Store *store, Extent extent, bool is_saved) {
    Extents *list = is_saved ? &store->vacant_after_save : &store->vacant;
    if (MAKE_ROOM(list->each, list->count))
        list->each[list->count++] = extent;
}

static int compare_extents(const void *left, const void *right) {
    const Extent *a = left;
    const Extent *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

void store_tidy(Store *store) {
    Extent *each = store->vacant.each;
    if (store->vacant.count == 0)
        return;
    qsort(each, store->vacant.count, sizeof *each, compare_extents);
    Extent *last = each;
    for (const Extent *next = each + 1; next < each + store->vacant.count; next++)
        if (next->offset == last->offset + last->size)
            last->size += next->size;
        else
            *++last = *next;
    store->vacant.count = (size_t)(last + 1 - each);
}

void store_note_save(Store *store) {
    for (Extents *list = &store->vacant_after_save; list->count > 0;)
        store_vacate(store, list->each[--list->count], false);
    store_tidy(store);
}

void store_empty(Store *store) {
    store->size = store->vacant.count = store->vacant_after_save.count = 0;
}
