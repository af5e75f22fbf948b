#include "probe/thread_slots.h"

#include "platform/thread.h"

enum { THREAD_SLOTS_TRIED = 8 };

/* The calling thread's slot. If all those that it may take are taken, it is a guest at one. */
static inline ThreadSlot *find_slot(ThreadSlots *slots, bool *is_owner) {
    uintptr_t self = thread_identity();
    uint64_t first = (uint64_t)self * 0x9e3779b97f4a7c15U >> (64 - THREAD_SLOT_BITS);
    for (unsigned i = 0; i < THREAD_SLOTS_TRIED; i++) {
        size_t place = (first + i) % THREAD_SLOTS;
        uintptr_t owner = atomic_load_explicit(&slots->owners[place], memory_order_relaxed);
        *is_owner =
            owner == self ||
            (owner == 0 && atomic_compare_exchange_strong(&slots->owners[place], &owner, self));
        if (*is_owner)
            return &slots->slots[place];
    }
    return &slots->slots[first];
}

void thread_slots_count(ThreadSlots *slots, CacheEvent event) {
    bool is_owner = false;
    ThreadSlot *slot = find_slot(slots, &is_owner);
    if (!is_owner) {
        atomic_fetch_add_explicit(&slot->guest_counts[event], 1, memory_order_relaxed);
        return;
    }
    /* With one writer there is no need for a locked addition, which would stall the probe. */
    uint64_t count = atomic_load_explicit(&slot->owner_counts[event], memory_order_relaxed);
    atomic_store_explicit(&slot->owner_counts[event], count + 1, memory_order_relaxed);
}

uint64_t thread_slots_total(const ThreadSlots *slots, CacheEvent event) {
    uint64_t total = 0;
    for (const ThreadSlot *slot = slots->slots; slot < slots->slots + THREAD_SLOTS; slot++)
        total += atomic_load(&slot->owner_counts[event]) + atomic_load(&slot->guest_counts[event]);
    return total;
}

static BlockDecoder *exchange_decoder(ThreadSlots *slots, BlockDecoder *decoder) {
    bool is_owner = false;
    return atomic_exchange(&find_slot(slots, &is_owner)->decoder, decoder);
}

BlockDecoder *thread_slots_borrow_decoder(ThreadSlots *slots) {
    BlockDecoder *decoder = exchange_decoder(slots, NULL);
    return decoder ? decoder : block_decoder_new();
}

void thread_slots_return_decoder(ThreadSlots *slots, BlockDecoder *decoder) {
    block_decoder_free(exchange_decoder(slots, decoder));
}

void thread_slots_free(ThreadSlots *slots) {
    for (ThreadSlot *slot = slots->slots; slot < slots->slots + THREAD_SLOTS; slot++)
        block_decoder_free(atomic_exchange(&slot->decoder, NULL));
}
