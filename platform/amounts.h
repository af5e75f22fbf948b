/* Bounds on counts and sizes, and arrays that grow. */
#ifndef PLATFORM_AMOUNTS_H
#define PLATFORM_AMOUNTS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static inline uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static inline uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* Makes room for item number `count` of an array that starts as NULL, and returns false if memory
 * is short. The room doubles whenever the count is a power of two, so it need not be remembered.
 * The count may fall by any amount, but must rise by ones. */
#define MAKE_ROOM(items, count) array_make_room(&(items), (size_t)(count), sizeof *(items))

static inline bool array_make_room(void *address_of_items, size_t count, size_t item_size) {
    if (count & (count - 1))
        return true;
    void *items;
    memcpy((void *)&items, address_of_items, sizeof items);
    items = count < INT32_MAX / 2 ? realloc(items, larger(2 * count, 1) * item_size) : NULL;
    return items && memcpy(address_of_items, (void *)&items, sizeof items);
}

#endif
