/* A scratch file, in which threads may write and read stretches at once. One that is given up is
 * used again, but not while the last checkpoint still refers to it. */
#ifndef GEN_STORAGE_STORE_H
#define GEN_STORAGE_STORE_H

#include "platform/file.h"
#include "platform/thread.h"

typedef struct {
    uint64_t offset, size;
} Extent;

typedef struct {
    Extent *each;
    size_t count;
} Extents;

/* Its owner sets the first two members, or opens the file itself. Otherwise the first write does.
 */
typedef struct {
    const char *path;
    FileMode mode;
    File file;
    uint64_t size;
    bool is_unsynced;
    Monitor lock;
    Extents vacant, vacant_after_save;
} Store;

void store_init(Store *store);
void store_free(Store *store);

/* Writes the bytes wherever there is room, and says where. */
bool store_write(Store *store, const void *bytes, size_t size, uint64_t *offset, Fault *fault);

/* The rest are for one thread alone. */

/* If memory is too short to note it, the extent just stays unused. */
void store_vacate(Store *store, Extent extent, bool is_saved);

/* Joins the vacant extents that touch. It is worth calling after many have been vacated. */
void store_tidy(Store *store);

/* Tells it that a new checkpoint has taken the place of the last. */
void store_note_save(Store *store);

/* Forgets all that it holds. */
void store_empty(Store *store);

#endif
