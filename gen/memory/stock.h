/* Pages that builds have given back, kept for the next buffers of any of them. */
#ifndef GEN_MEMORY_STOCK_H
#define GEN_MEMORY_STOCK_H

#include "platform/memory.h"
#include "platform/thread.h"

typedef struct {
    Monitor lock;
    Pages pages;
} PageStock;

void stock_init(PageStock *stock);
void stock_free(PageStock *stock);

/* Rounds a size up to one whose pages can all be used again, by buffers of other sizes too. */
size_t stock_size(size_t bytes);

/* As pages_take, pages_give_back and pages_drop_spares, for any thread. */
void *stock_take(PageStock *stock, size_t size);
void stock_give_back(PageStock *stock, void *buffer, size_t size);
void stock_drop(PageStock *stock);

#endif
