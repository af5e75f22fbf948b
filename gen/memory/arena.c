#include "gen/memory/arena.h"

#include "platform/amounts.h"

#include <stdlib.h>
#include <string.h>

enum { SMALL_CHUNK = 256 << 10, LARGE_CHUNK = 2 << 20 };

/* Small tables waste little, and large ones get huge pages in few chunks. */
static size_t next_chunk_size(const Arena *arena) {
    if (arena->total < (arena->optional ? LARGE_CHUNK / 2 : 2 * LARGE_CHUNK))
        return SMALL_CHUNK;
    return (arena->total / 16 / LARGE_CHUNK + 1) * LARGE_CHUNK;
}

static bool add_chunk(Arena *arena, size_t least, Fault *fault) {
    size_t size = next_chunk_size(arena);
    size = size < least ? least : size;
    if (!MAKE_ROOM(arena->chunks, arena->chunk_count))
        return FAIL_MEMORY(fault);
    char *bytes = arena->optional ? workspace_take_if_spare(arena->workspace, size)
                                  : workspace_take(arena->workspace, size, fault);
    if (!bytes)
        return false;
    arena->chunks[arena->chunk_count++] = (ArenaChunk){bytes, size};
    arena->total += size;
    return true;
}

void *arena_take(Arena *arena, size_t bytes, Fault *fault) {
    while (arena->current < arena->chunk_count &&
           arena->used + bytes > arena->chunks[arena->current].size) {
        arena->current++;
        arena->used = 0;
    }
    if (arena->current == arena->chunk_count && !add_chunk(arena, bytes, fault))
        return NULL;
    void *piece = arena->chunks[arena->current].bytes + arena->used;
    arena->used += bytes;
    return piece;
}

void *arena_borrow(Arena *arena, size_t bytes, Fault *fault) {
    void **list = &arena->returned[__builtin_ctzll(bytes)];
    void *piece = *list;
    if (!piece)
        return arena_take(arena, bytes, fault);
    memcpy((void *)list, piece, sizeof *list);
    return piece;
}

void arena_return(Arena *arena, void *piece, size_t bytes) {
    void **list = &arena->returned[__builtin_ctzll(bytes)];
    memcpy(piece, (void *)list, sizeof *list);
    *list = piece;
    arena->has_returns = true;
}

size_t arena_used(const Arena *arena) {
    size_t used = arena->used;
    for (size_t i = 0; i < arena->current; i++)
        used += arena->chunks[i].size;
    return used;
}

void arena_rewind(Arena *arena) {
    if (arena->current == 0 && arena->used == 0 && !arena->has_returns)
        return; /* as most of a large team's are, after a small sweep */
    arena->has_returns = false;
    memset((void *)arena->returned, 0, sizeof arena->returned);
    arena->current = 0;
    arena->used = 0;
}

void arena_clear(Arena *arena) {
    for (size_t i = arena->chunk_count; i-- > 0;)
        workspace_give_back(arena->workspace, arena->chunks[i].bytes);
    free(arena->chunks);
    *arena = (Arena){.workspace = arena->workspace, .optional = arena->optional};
}
