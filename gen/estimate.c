/* The figures for time and memory were set by the classic set, the benchmark and its landmarks.
 * docs/performance.md says how well they fit. */
#include "gen/estimate.h"

#include "gen/size_weights.h"
#include "index/layout.h"

#include <math.h>

static const double MIB = 1 << 20;

/* No table's ledgers have come near so many times the bytes of a plane: with results alone, and
 * with distances. */
static const double MOST_LISTED[] = {16, 64};

/* A snapshot takes about this share of the bytes of its planes. */
static const double PACKED_SHARE = 0.25;

/* A build takes this much longer if it must store all its ledgers, and read them back. */
static const double SPILLING_TIME = 0.2;

/* And this much longer again if all its planes are paged, on a disk as quick as the page cache. */
static const double PAGING_TIME = 1.3;

/* A sweep of fewer words than this for each thread spends too much of its time waiting. */
static const double BLOCK_WORDS_PER_THREAD = 1 << 18;

/* A table of no more words is not worth cutting up, and none is cut into more blocks than this. */
static const double SMALL_TABLE_WORDS = 1 << 21, MOST_BLOCKS = 128;

static bool both_armed(const Grid *grid) {
    return material_armed_sides(&grid->material) == SIDES;
}

static double attack_of(const Material *material, Side side) {
    const uint8_t *count = material->count[side];
    return 30 * count[ROOK] + 3.3 * count[HORSE] + 2.1 * count[CANNON] + 1.9 * count[SOLDIER];
}

static int guards_of(const Material *material, Side side) {
    return material->count[side][ADVISOR] + material->count[side][ELEPHANT];
}

static bool has_horse(const Material *material) {
    return material->count[RED][HORSE] + material->count[BLACK][HORSE] > 0;
}

/* From 0 for an ending that is surely drawn to 1 for one that Red surely wins. */
static double decided_share(const Material *material) {
    int screens = material->count[RED][CANNON] > 0 ? guards_of(material, RED) : 0;
    double lead = attack_of(material, RED) + 1.4 * screens - 0.7 * attack_of(material, BLACK) -
                  guards_of(material, BLACK) - 1.3;
    return 1 / (1 + exp(-4 * lead));
}

/* The distances in a word. They are few in a drawn ending, and most where a horse is needed to win,
 * since its distances differ from point to point. */
static double distances_per_word(const Grid *grid) {
    return decided_share(&grid->material) * (has_horse(&grid->material) ? 12.8 : 5.8) +
           (both_armed(grid) ? 2.7 : 0);
}

static double plane_bytes(const Grid *grid) {
    return (double)grid->words * sizeof(Bitboard);
}

/* The most that the work on one row can page in. It looks at every row that is one move away, in
 * up to two planes, and the kernel maps 64 KiB around each fault. */
static double bytes_per_row(const Grid *grid) {
    double moves = fmax((double)axis_most_moves(&grid->rows, RED),
                        (double)axis_most_moves(&grid->rows, BLACK));
    double row = MIB / 16 + axis_placements(&grid->columns) * sizeof(Bitboard);
    return 2.5 * MIB + moves * row * (both_armed(grid) ? 2 : 1);
}

static int distance_kinds(unsigned kinds) {
    return __builtin_popcount(kinds & ~(1U << TABLE_WDL));
}

static double row_count(const Grid *grid) {
    return (double)grid->words / axis_placements(&grid->columns);
}

/* The axes, the indexes of ledgers and frontiers, and each thread's buffers. Distances are
 * compressed in larger blocks. */
static double ordinary_bytes(const Grid *grid, bool distances, int threads) {
    return axis_bytes(&grid->rows) + axis_bytes(&grid->columns) +
           (both_armed(grid) ? 560 : 240) * row_count(grid) + 8 * MIB +
           threads * ((distances ? 2 : 0.75) * MIB +
                      24 * axis_placements(&grid->columns) * sizeof(Bitboard));
}

/* The ledgers' records, and the chunks that each thread has in hand. */
static double record_bytes(const Grid *grid, bool distances, int threads) {
    return row_count(grid) * (distances ? 2048 : both_armed(grid) ? 256 : 128) + threads * MIB;
}

/* For each word of a block: the planes, and about the most that the frontiers take. */
static double block_bytes_per_word(const Grid *grid) {
    return (both_armed(grid) ? 5.5 : 4.5) * sizeof(Bitboard);
}

/* Larger blocks need fewer rounds and have longer sweeps, for more threads. Smaller ones take less
 * memory, and stay in the cache. Under a ceiling, they leave the ledgers a good part of it. */
BlockWords estimate_blocks(const Grid *planned, int threads, uint64_t ceiling) {
    double words = (double)planned->words;
    double for_threads = threads * BLOCK_WORDS_PER_THREAD;
    double wanted = fmax(fmax(for_threads, words / 16), SMALL_TABLE_WORDS);
    double most = words + MAX_COLUMNS;
    if (ceiling > 0) {
        double left = (double)ceiling - ordinary_bytes(planned, false, threads) -
                      record_bytes(planned, false, threads) - threads * bytes_per_row(planned) / 2;
        double room = left / block_bytes_per_word(planned);
        most = fmin(most, fmax(0.8 * room, words / MOST_BLOCKS));
        wanted = fmin(wanted, fmax(0.35 * room, fmin(for_threads, most)));
    }
    return (BlockWords){fmin(wanted, most), most};
}

static double largest_block_words(const Grid *grid, int threads, uint64_t ceiling) {
    BlockWords block = estimate_blocks(grid, threads, ceiling);
    double formation =
        (double)grid->words * axis_slice_share(&grid->rows) * axis_formation_share(&grid->rows);
    return fmin(fmax(block.wanted, formation), block.most);
}

MemoryNeeds estimate_memory(const Grid *planned, unsigned kinds, int threads, uint64_t ceiling) {
    bool distances = distance_kinds(kinds) > 0;
    double block = largest_block_words(planned, threads, ceiling);
    double planes = distances ? 2 * plane_bytes(planned) : 2 * block * sizeof(Bitboard);
    /* Distances have frontiers too, and a third plane for those by rule. */
    double solving = distances ? planes + (both_armed(planned) ? 2 : 1) * plane_bytes(planned)
                               : block * block_bytes_per_word(planned);
    /* The keys of the captures of the lane, and as much again for the sub-tables' blocks. */
    double reading = 2 * (double)planned->words * sizeof(uint16_t);
    double often = fmax(solving, reading) + record_bytes(planned, distances, threads);
    return (MemoryNeeds){
        .ordinary = (uint64_t)ordinary_bytes(planned, distances, threads),
        .planes = (uint64_t)planes,
        .often = (uint64_t)often,
        .reserve = (uint64_t)(often * 1.45),
        .stride = (uint64_t)(threads * bytes_per_row(planned)),
    };
}

double estimate_ledgers(const Grid *planned, unsigned kinds) {
    double results = both_armed(planned) ? 1.3 : 0.6;
    double distances = distance_kinds(kinds) > 0 ? 0.6 + 0.25 * distances_per_word(planned) : 0;
    return (results + distances) * plane_bytes(planned);
}

/* Rooks check and chase most, and so make the search for sets long. Where both sides have one, a
 * horse or cannon besides makes the wins long too. */
static double toughness_of(const Material *material) {
    static const double BY_ROOKS[] = {1, 2.5, 3};
    int rooks = (material->count[RED][ROOK] > 0) + (material->count[BLACK][ROOK] > 0);
    bool has_minor_piece = has_horse(material) || material->count[RED][CANNON] > 0;
    return BY_ROOKS[rooks] * (rooks == SIDES && has_minor_piece ? 2 : 1);
}

/* In microseconds of CPU time for each word. */
static BuildShares part_times(const Grid *grid, unsigned kinds) {
    const Material *material = &grid->material;
    double toughness = toughness_of(material);
    bool both = both_armed(grid);
    BuildShares times = {.captures = (both ? 0.3 : 0.25) * (kinds >> TABLE_DTM & 1 ? 1.3 : 1)};
    if (solves_results_apart(material, kinds))
        times.solving[TABLE_WDL] = both ? 0.38 * toughness : 0.25;
    for (int kind = 0; kind < TABLE_KINDS; kind++) {
        if (!(kinds >> kind & 1))
            continue;
        times.writing[kind] = !both ? 0.12 : kind == TABLE_WDL ? 0.25 : 0.6;
        if (kind != TABLE_WDL)
            times.solving[kind] =
                both ? 0.35 + 0.35 * toughness : 0.16 + 0.037 * distances_per_word(grid);
    }
    return times;
}

static double sum_of(BuildShares parts) {
    double sum = parts.captures;
    for (int kind = 0; kind < TABLE_KINDS; kind++)
        sum += parts.solving[kind] + parts.writing[kind];
    return sum;
}

BuildShares estimate_shares(const Grid *planned, unsigned kinds) {
    BuildShares shares = part_times(planned, kinds);
    double sum = sum_of(shares);
    shares.captures /= sum;
    for (int kind = 0; kind < TABLE_KINDS; kind++) {
        shares.solving[kind] /= sum;
        shares.writing[kind] /= sum;
    }
    return shares;
}

void list_size_traits(const Material *material, double traits[SIZE_TRAITS]) {
    const uint8_t *red = material->count[RED];
    int attackers = 0;
    for (int side = 0; side < SIDES; side++) {
        const uint8_t *count = material->count[side];
        attackers += count[ROOK] + count[HORSE] + count[CANNON] + count[SOLDIER];
    }
    const uint8_t *black = material->count[BLACK];
    double decided = decided_share(material);
    double found[SIZE_TRAITS] = {
        1,
        decided,
        4 * decided * (1 - decided),
        has_horse(material),
        red[ROOK] > 0,
        red[CANNON] > 0,
        red[SOLDIER] > 0,
        black[ROOK] > 0,
        red[ROOK] + red[HORSE] + red[CANNON] == 0,
        fmin(attackers, 3) - 1, /* no table of more was measured */
        guards_of(material, RED),
        guards_of(material, BLACK),
        /* Each guard brings a horse or cannon nearer to holding a rook, and the results get mixed.
         */
        red[ROOK] > 0 && black[HORSE] + black[CANNON] > 0 ? guards_of(material, BLACK) : 0,
    };
    memcpy(traits, found, sizeof found);
}

static uint64_t file_bytes(const Grid *grid, unsigned kinds, uint64_t positions) {
    double traits[SIZE_TRAITS];
    list_size_traits(&grid->material, traits);
    double files[2] = {kinds >> TABLE_WDL & 1, distance_kinds(kinds)};
    for (int distances = 0; distances < 2; distances++)
        for (int trait = 0; trait < SIZE_TRAITS; trait++)
            files[distances] *=
                pow(SIZE_WEIGHTS[distances][both_armed(grid)][trait], traits[trait]);
    return 4096 + (uint64_t)((double)positions * (files[0] + files[1]));
}

/* Ledgers with no room go to the store, and so do the rest at a save. What is needed is paged. */
static void estimate_spills(const MemoryNeeds *needs, double ledgers, bool distances,
                            uint64_t ceiling, BuildEstimate *estimate) {
    double spilled_ledgers = 0;
    double spilled_needs = 0;
    double paged_share = 0;
    if (ceiling > 0) {
        MemoryRoom room = room_under(ceiling, needs);
        spilled_ledgers = fmax(0, ledgers - (double)room.optional);
        spilled_needs = fmax(0, (double)needs->often - (double)room.all);
        paged_share = fmax(0, 1 - (double)room.all / (double)(needs->planes + 1));
    }
    estimate->cpu_seconds *=
        1 + SPILLING_TIME * spilled_ledgers / ledgers + PAGING_TIME * paged_share;
    estimate->scratch_bytes = (uint64_t)(spilled_ledgers + spilled_needs);
    estimate->progress_bytes =
        (uint64_t)(ledgers - spilled_ledgers +
                   (distances ? 2 * PACKED_SHARE * (double)needs->planes : 0));
}

bool build_estimate(const Material *material, unsigned kinds, int threads, uint64_t ceiling,
                    BuildEstimate *estimate, Fault *fault) {
    Grid grid;
    Layout layout;
    Ordering ordering = ordering_default(material);
    if (!grid_plan(&grid, material, fault) || !layout_init(&layout, material, &ordering, fault))
        return false;
    MemoryNeeds needs = estimate_memory(&grid, kinds, threads, ceiling);
    double ledgers = estimate_ledgers(&grid, kinds);
    uint64_t memory = needs.ordinary + needs.often + (uint64_t)ledgers;
    *estimate = (BuildEstimate){
        .positions = layout.size,
        .memory = memory > least_limit(&needs) ? memory : least_limit(&needs),
        .most_memory = least_limit(&needs) + needs.often +
                       (uint64_t)(MOST_LISTED[distance_kinds(kinds) > 0] * plane_bytes(&grid)),
        .least_memory = least_limit(&needs),
        .file_bytes = file_bytes(&grid, kinds, layout.size),
        .cpu_seconds = 0.002 + (double)grid.words * sum_of(part_times(&grid, kinds)) / 1e6,
    };
    estimate_spills(&needs, ledgers, distance_kinds(kinds) > 0, ceiling, estimate);
    return true;
}
