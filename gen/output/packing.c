#define ZSTD_STATIC_LINKING_ONLY /* for the choice of match finder */
#include "gen/output/packing.h"

/* The most slots in a sheet's tile, which bounds each thread's buffers. */
enum { MAX_TILE_SLOTS = 8192 };

Ordering ordering_of_grid(const Grid *grid) {
    Group groups[MAX_GROUPS];
    int count = material_groups(&grid->material, groups);
    Ordering ordering = {.order = {(uint8_t)grid->lane_group}, .alignment = 1};
    ordering.halved = (uint8_t)best_group_to_halve(groups, count, grid->lane_group);
    const Axis *axes[] = {&grid->columns, &grid->rows};
    for (int a = 0, n = 1; a < 2; a++)
        for (int p = axes[a]->part_count; p-- > 0;)
            if (axes[a]->parts[p].number != grid->lane_group)
                ordering.order[n++] = (uint8_t)axes[a]->parts[p].number;
    return ordering;
}

static int least_influential(const Grid *grid, const Group *groups, unsigned set) {
    int least = __builtin_ctz(set);
    for (int g = least + 1; set >> g; g++)
        if (set >> g & 1 && grid_influence(grid, &groups[g]) < grid_influence(grid, &groups[least]))
            least = g;
    return least;
}

Ordering ordering_for_size(const Grid *grid, TableKind kind) {
    Group groups[MAX_GROUPS];
    int count = material_groups(&grid->material, groups);
    Ordering ordering = ordering_of_grid(grid);
    groups[ordering.halved].size = group_halving(&groups[ordering.halved]).size;

    /* The lane goes in once nothing has less influence, or the next group would overfill a tile. */
    uint8_t *order = ordering.order;
    unsigned left = (1U << count) - 1;
    uint64_t tile_slots = 1;
    for (int place = 0; place < count; place++) {
        int next = least_influential(grid, groups, left);
        tile_slots *= left >> grid->lane_group & 1 ? groups[next].size : 0;
        order[place] = (uint8_t)(tile_slots > MAX_TILE_SLOTS ? grid->lane_group : next);
        left &= ~(1U << order[place]);
    }

    /* zstd matches whole bytes, so packed rows of the first digit should start on one. */
    bool twins_first = order[0] == grid->lane_group && grid->lane_twins > 0;
    if (kind == TABLE_WDL && !twins_first && groups[order[0]].size >= 20)
        ordering.alignment = 8;
    return ordering;
}

static bool has_more_positions(const Material *material, uint64_t positions) {
    Ordering ordering = ordering_default(material);
    Layout layout;
    return !layout_init(&layout, material, &ordering, NULL) || layout.size > positions;
}

bool omits_wins(const Material *material) {
    return has_more_positions(material, 1U << 20);
}

/* Level 6 takes three times as long as level 3, and saves about an eighth. That is cheap beside the
 * distances by rule, and a quarter of the time of a large table's results. */
void tune_compressor(ZSTD_CCtx *zstd, const Material *material, TableKind kind) {
    if (material_armed_sides(material) < SIDES) {
        ZSTD_CCtx_setParameter(zstd, ZSTD_c_compressionLevel, 1);
        return;
    }
    bool large = has_more_positions(material, 40000000);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_compressionLevel, large && kind == TABLE_WDL ? 3 : 6);
    /* Entries repeat in long runs, where short matches mislead and hash chains beat zstd's rows of
     * hashes. That saves a third of the time, and a little space. */
    if (large || (kind != TABLE_WDL && omits_wins(material))) {
        ZSTD_CCtx_setParameter(zstd, ZSTD_c_minMatch, large ? 6 : 5);
#if ZSTD_VERSION_NUMBER >= 10501
        ZSTD_CCtx_setParameter(zstd, ZSTD_c_useRowMatchFinder, ZSTD_ps_disable);
#endif
    }
}
