/* The kernels for one vector unit. For any but the plain one, the Makefile sets their name. */
#include "gen/kernels/aggression.h"
#include "gen/kernels/backward.h"
#include "gen/kernels/forward.h"
#include "gen/kernels/lists.h"
#include "gen/kernels/packing.h"
#include "gen/kernels/reading.h"
#include "gen/kernels/transposing.h"
#include "gen/kernels/weighing.h"

#ifndef KERNELS
#define KERNELS KERNELS_PLAIN
#endif

#define QUOTED(name) #name
#define NAME_OF(kernels) QUOTED(kernels)

const Kernels KERNELS = {
    .name = NAME_OF(KERNELS),
    .list_row = list_row,
    .drop_empty_words = drop_empty_words,
    .take_marks = take_marks,
    .split_list = split_list,
    .mark_list = mark_list,
    .mark_through_move = mark_through_move,
    .mark_from_rows = mark_from_rows,
    .mark_within_row = mark_within_row,
    .sift_within_row = sift_within_row,
    .sift_whole_row = sift_whole_row,
    .sift_by_row_move = sift_by_row_move,
    .find_checks = find_checks,
    .find_lane_reach = find_lane_reach,
    .find_attacks = find_attacks,
    .sort_by_entry = sort_by_entry,
    .weigh_words = weigh_words,
    .count_words = count_words,
    .transpose_square = transpose_square,
    .list_changes = list_changes,
    .apply_changes = apply_changes,
    .pack_list = pack_list,
    .unpack_list = unpack_list,
};
