#include "gen/storage/tally.h"

#include <stdlib.h>

/* A row that is its own mirror image holds both images of each position. */
static uint64_t of_all_images(const Grid *grid, uint32_t row, Weights sums) {
    return sums[0] + (grid->rows.mirror[row] == row ? 0 : sums[1]);
}

Sum weigh_list(const Scales *scales, const Worker *worker, uint32_t row, WordList list) {
    if (list.count == 0)
        return (Sum){0};
    const Grid *grid = scales->grid;
    Twins twins = place_twins(grid, &grid->rows, row);
    Images sums = worker->kernels->weigh_words(scales, &twins, list);
    return (Sum){
        .count = of_all_images(grid, row, sums.count),
        .weight = of_all_images(grid, row, sums.weight * place_weights(grid, &grid->rows, row)),
        .first_row = row,
        .first_word = list.words[0],
    };
}

uint64_t count_list(const Scales *scales, const Worker *worker, uint32_t row, WordList list) {
    const Grid *grid = scales->grid;
    Twins twins = place_twins(grid, &grid->rows, row);
    return of_all_images(grid, row, worker->kernels->count_words(scales, &twins, list).count);
}

void add_to_sum(Sum *sum, Sum more) {
    if (more.count > 0 && (sum->count == 0 || more.first_row < sum->first_row)) {
        sum->first_row = more.first_row;
        sum->first_word = more.first_word;
    }
    sum->count += more.count;
    sum->weight += more.weight;
}

bool tally_extend(Tally *tally, uint32_t distances, Fault *fault) {
    if (distances <= tally->distances)
        return true;
    Sum *sums = realloc(tally->sums, tally_place(LOST, distances) * sizeof *sums);
    if (!sums)
        return FAIL_MEMORY(fault);
    for (size_t i = tally_size(tally); i < tally_place(LOST, distances); i++)
        sums[i] = (Sum){0};
    *tally = (Tally){distances, sums};
    return true;
}

void tally_free(Tally *tally) {
    free(tally->sums);
    *tally = (Tally){0};
}
