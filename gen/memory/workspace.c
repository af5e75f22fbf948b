#include "gen/memory/workspace.h"

#include "platform/clock.h"
#include "platform/file.h"
#include "platform/machine.h"

#include <stdlib.h>
#include <string.h>

enum { MIB = 1 << 20, LEAST_ALLOWANCE = 48 * MIB };

/* A look at the resident size costs more than an idle row, and so short a time maps few pages. */
static const double SECONDS_BETWEEN_LOOKS = 30e-6;

typedef enum { NEEDED, OPTIONAL_USE, USES } Use;

typedef struct Region {
    struct Region *next;
    void *bytes;
    size_t size;
    Use use;
    bool spilled;
} Region;

struct Workspace {
    uint64_t limit;
    char *spill_folder;
    bool folder_is_memory; /* so that what is put there counts toward the limit */
    MemoryRoom room;
    uint64_t allowance;
    Monitor lock;
    Region *regions;
    PageStock own_stock, *stock;
    bool near_limit; /* half the room has been in use, so that spare pages are no longer kept */
    _Atomic uint64_t in_memory[USES];
    atomic_int spilled_regions;
};

Workspace *workspace_new(uint64_t limit, const char *spill_folder) {
    Workspace *workspace = calloc(1, sizeof *workspace);
    char *folder = strdup(spill_folder);
    if (!workspace || !folder) {
        free(workspace);
        free(folder);
        return NULL;
    }
    workspace->limit = limit;
    workspace->spill_folder = folder;
    workspace->folder_is_memory = limit > 0 && machine_keeps_in_memory(folder);
    workspace->room = (MemoryRoom){.all = UINT64_MAX, .optional = UINT64_MAX};
    workspace->allowance = LEAST_ALLOWANCE;
    monitor_init(&workspace->lock);
    stock_init(&workspace->own_stock);
    workspace->stock = &workspace->own_stock;
    return workspace;
}

uint64_t workspace_limit(const Workspace *workspace) {
    return workspace->limit;
}

void workspace_share_stock(Workspace *workspace, PageStock *stock) {
    workspace->stock = stock;
}

void workspace_free(Workspace *workspace) {
    if (!workspace)
        return;
    stock_free(&workspace->own_stock);
    monitor_free(&workspace->lock);
    free(workspace->spill_folder);
    free(workspace);
}

MemoryRoom room_under(uint64_t limit, const MemoryNeeds *needs) {
    uint64_t least = least_limit(needs);
    /* If the planes spill, an eighth of what is spare stays free for their pages. If not, only an
     * excess does, of which the threads touch little at a time. That margin still grows with the
     * limit: were the heap to outgrow it, pages would be let go as soon as they were touched. */
    uint64_t fixed = needs->ordinary + needs->planes + needs->stride / 2;
    bool fits = fixed <= limit;
    uint64_t all = fits            ? needs->planes + (limit - fixed) / 16 * 15
                   : least < limit ? (limit - least) / 8 * 7
                                   : 0;
    /* What is needed costs far more to spill than what is optional. */
    return (MemoryRoom){.all = all,
                        .optional = all > needs->reserve ? all - needs->reserve : 0,
                        .high_water = limit - (fits ? needs->stride / 3 : needs->stride)};
}

bool workspace_plan(Workspace *workspace, const MemoryNeeds *needs, Fault *fault) {
    uint64_t limit = workspace->limit;
    uint64_t least = least_limit(needs);
    workspace->allowance = needs->often > LEAST_ALLOWANCE ? needs->often : LEAST_ALLOWANCE;
    if (limit == 0)
        return true;
    if (limit < least)
        return FAIL(fault, FAULT_MEMORY, "it needs at least %llu MiB of memory, and may use %llu",
                    (unsigned long long)(least + MIB - 1) / MIB, (unsigned long long)limit / MIB);
    workspace->room = room_under(limit, needs);
    return true;
}

static void *map_memory(Workspace *workspace, size_t size, Fault *fault) {
    void *buffer = stock_take(workspace->stock, size);
    if (!buffer)
        fault_record(fault, FAULT_MEMORY, "out of memory: cannot get %zu MiB more", size / MIB + 1);
    return buffer;
}

static void *map_spill_file(const char *folder, size_t size, Fault *fault) {
    File file;
    void *bytes =
        file_open(&file, folder, FILE_SCRATCH, fault) ? file_map(&file, size, fault) : NULL;
    file_close(&file);
    return bytes;
}

static uint64_t in_use(const Workspace *workspace) {
    return workspace->in_memory[NEEDED] + workspace->in_memory[OPTIONAL_USE];
}

static bool has_room(const Workspace *workspace, size_t size, Use use) {
    return in_use(workspace) + size <= workspace->room.all &&
           (use == NEEDED || workspace->in_memory[use] + size <= workspace->room.optional);
}

static void *take_region(Workspace *workspace, size_t bytes, Use use, Fault *fault) {
    Region *region = malloc(sizeof *region);
    if (!region) {
        fault_record(fault, FAULT_MEMORY, "out of memory");
        return NULL;
    }
    size_t page = memory_page_size();

    monitor_lock(&workspace->lock);
    if (!workspace->near_limit && in_use(workspace) + stock_size(bytes) > workspace->room.all / 2) {
        workspace->near_limit = true;
        stock_drop(workspace->stock);
    }
    size_t size = workspace->near_limit && bytes > 0 ? bytes + -bytes % page : stock_size(bytes);
    bool spilled = !has_room(workspace, size, use);
    /* In such a folder its pages would stay in memory all the same, where nothing counted them. */
    spilled = spilled && !(workspace->folder_is_memory && use == NEEDED);
    void *buffer = !spilled        ? map_memory(workspace, size, fault)
                   : use == NEEDED ? map_spill_file(workspace->spill_folder, size, fault)
                                   : NULL;
    if (buffer) {
        *region = (Region){workspace->regions, buffer, size, use, spilled};
        workspace->regions = region;
        workspace->in_memory[use] += spilled ? 0 : size;
        workspace->spilled_regions += spilled;
    } else {
        free(region);
    }
    monitor_unlock(&workspace->lock);
    return buffer;
}

void *workspace_take(Workspace *workspace, size_t bytes, Fault *fault) {
    return take_region(workspace, bytes, NEEDED, fault);
}

void *workspace_take_if_spare(Workspace *workspace, size_t bytes) {
    return has_room(workspace, bytes, OPTIONAL_USE)
               ? take_region(workspace, bytes, OPTIONAL_USE, NULL)
               : NULL;
}

uint64_t workspace_allowance(Workspace *workspace) {
    uint64_t used = in_use(workspace);
    uint64_t left = workspace->room.all > used ? workspace->room.all - used : 0;
    return left < workspace->allowance ? left : workspace->allowance;
}

void workspace_give_back(Workspace *workspace, void *buffer) {
    if (!buffer)
        return;
    monitor_lock(&workspace->lock);
    Region **link = &workspace->regions;
    while ((*link)->bytes != buffer)
        link = &(*link)->next;
    Region *region = *link;
    *link = region->next;
    workspace->in_memory[region->use] -= region->spilled ? 0 : region->size;
    workspace->spilled_regions -= region->spilled;
    if (region->spilled)
        memory_unmap(region->bytes, region->size);
    else
        stock_give_back(workspace->stock, region->bytes, region->size);
    if (workspace->near_limit)
        stock_drop(workspace->stock);
    monitor_unlock(&workspace->lock);
    free(region);
}

bool workspace_check_scratch(const Workspace *workspace, uint64_t bytes, Fault *fault) {
    return !workspace->folder_is_memory || memory_resident() + bytes <= workspace->limit ||
           FAIL(fault, FAULT_MEMORY,
                "too little memory: %s is kept in memory, and with the scratch files there the "
                "build exceeds %llu MiB. Give --scratch a folder on a disk",
                workspace->spill_folder, (unsigned long long)workspace->limit / MIB);
}

void workspace_drop_spares(Workspace *workspace) {
    stock_drop(&workspace->own_stock);
}

bool workspace_is_paging(const Workspace *workspace) {
    return workspace->spilled_regions > 0;
}

void workspace_trim(Workspace *workspace, double *last_look) {
    if (!workspace_is_paging(workspace) || clock_seconds() - *last_look < SECONDS_BETWEEN_LOOKS)
        return;
    uint64_t resident = memory_resident();
    *last_look = clock_seconds(); /* after the look, so that a slow one leaves time for work */
    if (resident < workspace->room.high_water)
        return;
    monitor_lock(&workspace->lock);
    /* The data stays in the file, so other threads may go on using these regions meanwhile. */
    if (memory_resident() >= workspace->room.high_water)
        for (const Region *region = workspace->regions; region; region = region->next)
            if (region->spilled)
                memory_evict(region->bytes, region->size);
    monitor_unlock(&workspace->lock);
}
