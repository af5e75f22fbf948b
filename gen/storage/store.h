/* Where word lists go when memory has no room, or must outlast the process: a scratch file of
 * packed lists. It only grows, so its writes are sequential, and what a checkpoint refers to stays
 * as it is. Threads may put and get at once. */
#ifndef GEN_STORAGE_STORE_H
#define GEN_STORAGE_STORE_H

#include "gen/storage/packed_list.h"
#include "platform/file.h"
#include "platform/thread.h"

/* Where a word list is kept: in memory, packed in a store, or both. */
typedef struct {
    const Bitboard *words; /* NULL unless in memory */
    uint64_t offset;
    uint32_t packed_size; /* 0 unless in a store */
    uint16_t count;
    uint16_t label; /* a distance or a tier */
} ListRecord;

/* It is opened by the first put, unless `open` is set. Its owner sets `opening` up for that. */
typedef struct {
    const char *path;
    FileMode mode;
    File file;
    atomic_bool open;
    Monitor opening;
    _Atomic uint64_t size;
} Store;

/* One thread's buffers. */
typedef struct {
    Bitboard unpacked[MAX_COLUMNS];
    uint8_t packed[sizeof(uint64_t) + MOST_PACKED_BYTES];
} Packer;

/* Appends a list, and notes in the record where it is. */
bool store_put(Store *store, Packer *packer, WordList list, ListRecord *record, Fault *fault);

/* Holds a record's bytes against their checksum, and leaves its words in packer->unpacked. Only a
 * list that could not be read is a fault, and it may well be sound. */
typedef enum { LIST_SOUND, LIST_DAMAGED, LIST_UNREAD } ListState;
ListState store_fetch(const Store *store, Packer *packer, const ListRecord *record, Fault *fault);

/* The same, where damage is a fault too. */
bool store_get(const Store *store, Packer *packer, const ListRecord *record, Fault *fault);

#endif
