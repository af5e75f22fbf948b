/* A number for each of some positions. Like pieces are not told apart, as in a repetition. */
#ifndef PROBE_POLICY_POSITION_MAP_H
#define PROBE_POLICY_POSITION_MAP_H

#include "board/board.h"

#include <stddef.h>

/* Zeroed, it is empty. */
typedef struct {
    struct PositionEntry *entries;
    size_t count, capacity;
} PositionMap;

/* 0 for a position that was never set. */
int position_map_get(const PositionMap *map, const Board *board);
bool position_map_set(PositionMap *map, const Board *board, int number, Fault *fault);
void position_map_free(PositionMap *map);

#endif
