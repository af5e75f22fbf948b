#include "gen/storage/store.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { CHECKSUM_BYTES = sizeof(uint64_t) };

static bool open_once(Store *store, Fault *fault) {
    if (store->open)
        return true;
    monitor_lock(&store->opening);
    bool ok = store->open || file_open(&store->file, store->path, store->mode, fault);
    store->open = ok;
    monitor_unlock(&store->opening);
    return ok;
}

static uint64_t checksum_of(const Packer *packer, const ListRecord *record) {
    return XXH3_64bits_withSeed(packer->packed + CHECKSUM_BYTES,
                                record->packed_size - CHECKSUM_BYTES, record->offset);
}

bool store_put(Store *store, Packer *packer, WordList list, ListRecord *record, Fault *fault) {
    if (!open_once(store, fault))
        return false;
    record->packed_size =
        CHECKSUM_BYTES + (uint32_t)pack_list(list, packer->packed + CHECKSUM_BYTES);
    record->offset = atomic_fetch_add(&store->size, record->packed_size);
    uint64_t checksum = checksum_of(packer, record);
    memcpy(packer->packed, &checksum, CHECKSUM_BYTES);
    return file_write(&store->file, record->offset, packer->packed, record->packed_size, fault);
}

ListState store_fetch(const Store *store, Packer *packer, const ListRecord *record, Fault *fault) {
    if (!store->open || record->packed_size <= CHECKSUM_BYTES ||
        record->packed_size > sizeof packer->packed || record->count > MAX_COLUMNS)
        return LIST_DAMAGED;
    if (!file_read(&store->file, record->offset, packer->packed, record->packed_size, fault))
        return LIST_UNREAD;
    uint64_t checksum = checksum_of(packer, record);
    if (memcmp(packer->packed, &checksum, CHECKSUM_BYTES) != 0)
        return LIST_DAMAGED;
    size_t size = unpack_list(packer->packed + CHECKSUM_BYTES, record->count, packer->unpacked);
    return CHECKSUM_BYTES + size == record->packed_size ? LIST_SOUND : LIST_DAMAGED;
}

bool store_get(const Store *store, Packer *packer, const ListRecord *record, Fault *fault) {
    ListState state = store_fetch(store, packer, record, fault);
    if (state == LIST_DAMAGED)
        return FAIL(fault, FAULT_SYSTEM, "the scratch data in %s is damaged", store->path);
    return state == LIST_SOUND;
}
