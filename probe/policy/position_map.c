#include "probe/policy/position_map.h"

#include "probe/digest.h"

#include <stdlib.h>

enum { FIRST_MAP_CAPACITY = 64 };

/* A 64-bit digest stands for the position: a map is far too small for two to meet. */
typedef struct PositionEntry {
    uint64_t key; /* 0 in an empty entry */
    int number;
} PositionEntry;

static uint64_t position_key(const Board *board) {
    return digest_position(board) * digest_mix(board->to_move + 1U);
}

static PositionEntry *entry_for(const PositionMap *map, uint64_t key) {
    size_t place = (size_t)(key >> 32) & (map->capacity - 1);
    while (map->entries[place].key && map->entries[place].key != key)
        place = (place + 1) & (map->capacity - 1);
    return &map->entries[place];
}

static bool grow_map(PositionMap *map, Fault *fault) {
    size_t capacity = map->capacity ? 2 * map->capacity : FIRST_MAP_CAPACITY;
    PositionMap grown = {calloc(capacity, sizeof *grown.entries), map->count, capacity};
    if (!grown.entries)
        return FAIL_MEMORY(fault);
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].key)
            *entry_for(&grown, map->entries[i].key) = map->entries[i];
    free(map->entries);
    *map = grown;
    return true;
}

int position_map_get(const PositionMap *map, const Board *board) {
    return map->count > 0 ? entry_for(map, position_key(board))->number : 0;
}

bool position_map_set(PositionMap *map, const Board *board, int number, Fault *fault) {
    if (2 * map->count >= map->capacity && !grow_map(map, fault))
        return false;
    uint64_t key = position_key(board);
    PositionEntry *entry = entry_for(map, key);
    map->count += !entry->key;
    *entry = (PositionEntry){key, number};
    return true;
}

void position_map_free(PositionMap *map) {
    free(map->entries);
    *map = (PositionMap){0};
}
