#include "gen/kernels/kernels.h"

int kernels_available(const Kernels *found[MOST_UNITS]) {
    int count = 0;
    found[count++] = &KERNELS_PLAIN;
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt"))
        return count;
    found[count++] = &KERNELS_AVX2;
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
        found[count++] = &KERNELS_AVX512;
#endif
    return count;
}

const Kernels *kernels_widest(void) {
    const Kernels *found[MOST_UNITS];
    return found[kernels_available(found) - 1];
}

void piece_orders_init(PieceOrders *orders) {
    enum { ZERO_BYTE = 0x80 };
    memset(orders, ZERO_BYTE, sizeof *orders);
    for (int kept = 0; kept <= UINT8_MAX; kept++)
        for (size_t byte = 0, packed = 0; byte < sizeof(Bitboard); byte++)
            if (kept >> byte / 2 & 1) {
                orders->squeeze[kept][packed] = (uint8_t)byte;
                orders->spread[kept][byte] = (uint8_t)packed++;
            }
}
