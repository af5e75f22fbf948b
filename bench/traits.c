/* For bench/fit_sizes.py: prints what gen/estimate.c knows of each material that is named, as its
 * armed sides, its positions a side, and its size traits. */
#include "gen/estimate.h"

#include <stdio.h>

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        Material material;
        BuildEstimate estimate;
        if (!material_read(argv[i], &material, NULL) ||
            !build_estimate(&material, ALL_KINDS, 1, 0, &estimate, NULL))
            return 2;
        double traits[SIZE_TRAITS];
        list_size_traits(&material, traits);
        printf("%d %.0f", material_armed_sides(&material), (double)estimate.positions);
        for (int trait = 0; trait < SIZE_TRAITS; trait++)
            printf(" %g", traits[trait]);
        putchar('\n');
    }
    return 0;
}
