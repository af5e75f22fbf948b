/* Small pieces of workspace memory for one thread, all released together. */
#ifndef GEN_MEMORY_ARENA_H
#define GEN_MEMORY_ARENA_H

#include "gen/memory/workspace.h"

enum { ARENA_SIZE_CLASSES = 24 };

typedef struct {
    char *bytes;
    size_t size;
} ArenaChunk;

/* Starts as (Arena){.workspace = ...}. */
typedef struct {
    Workspace *workspace;
    bool optional; /* then it takes only spare memory, and a refusal is no fault */
    ArenaChunk *chunks;
    size_t chunk_count;
    size_t current, used; /* the chunk being filled, and its bytes taken */
    size_t total;
    bool has_returns;
    void *returned[ARENA_SIZE_CLASSES]; /* lists of pieces, by the logarithm of their size */
} Arena;

/* `bytes` is a multiple of 16, and so is the address. NULL on a fault. */
void *arena_take(Arena *arena, size_t bytes, Fault *fault);

/* The same for a power of two, in a piece that can be returned for the next such call. */
void *arena_borrow(Arena *arena, size_t bytes, Fault *fault);

/* The piece may be from another arena that is cleared together with this one. */
void arena_return(Arena *arena, void *piece, size_t bytes);

/* The bytes taken since it was rewound. */
size_t arena_used(const Arena *arena);

/* Forgets all pieces, and keeps the memory for new ones. */
void arena_rewind(Arena *arena);

/* Gives the memory back. The arena can be used again. */
void arena_clear(Arena *arena);

#endif
