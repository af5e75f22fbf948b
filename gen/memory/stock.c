#include "gen/memory/stock.h"

void stock_init(PageStock *stock) {
    stock->pages = (Pages){0};
    monitor_init(&stock->lock);
}

void stock_free(PageStock *stock) {
    pages_drop_spares(&stock->pages);
    monitor_free(&stock->lock);
}

size_t stock_size(size_t bytes) {
    size_t size = memory_page_size();
    while (size < bytes && size < HUGE_PAGE)
        size *= 2;
    return bytes > size ? bytes + -bytes % HUGE_PAGE : size;
}

void *stock_take(PageStock *stock, size_t size) {
    monitor_lock(&stock->lock);
    void *buffer = pages_take(&stock->pages, size);
    monitor_unlock(&stock->lock);
    return buffer;
}

void stock_give_back(PageStock *stock, void *buffer, size_t size) {
    monitor_lock(&stock->lock);
    pages_give_back(&stock->pages, buffer, size);
    monitor_unlock(&stock->lock);
}

void stock_drop(PageStock *stock) {
    monitor_lock(&stock->lock);
    pages_drop_spares(&stock->pages);
    monitor_unlock(&stock->lock);
}
