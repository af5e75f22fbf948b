#include "gen/input/pair_captures.h"

#include <stdlib.h>

enum { MOST_REMEMBERED = 15 };

/* The ratings of all a scene's legal lanes. */
struct RatedScene {
    Point at[MAX_SLOTS];
    int count; /* over MOST_REMEMBERED if they were too many */
    Rating ratings[MOST_REMEMBERED];
};

bool pair_captures_init(PairCaptures *pair, const Grid *grid) {
    const Axis *columns = &grid->columns;
    if (!grid_in_columns(grid, pair->hunter) ||
        !is_attacker(piece_kind(grid->cast.pieces[pair->hunter])))
        return true;
    for (const Part *part = columns->parts; part < columns->parts + columns->part_count; part++)
        if (part->group.kind == KING && pair->prey > part->first_slot &&
            pair->prey < part->first_slot + part->group.pieces)
            pair->guards = part;
    return !pair->guards || (pair->rated = calloc(pair->guards->group.size, sizeof *pair->rated));
}

void pair_captures_free(PairCaptures *pair) {
    free(pair->rated);
}

/* Returns 0 on a fault. */
static int rate(PairCaptures *pair, const Scene *after, Bitboard lanes, Bitboard safe,
                Rating *ratings) {
    Worker *worker = pair->lookup.decoder.worker;
    int count = rate_captures(&pair->lookup, after, lanes, safe, ratings, &worker->fault);
    worker_trim(worker);
    worker_check(worker, count > 0);
    return count;
}

static const RatedScene *recall(PairCaptures *pair, const Scene *scene, const Scene *after) {
    RatedScene *rated =
        &pair->rated[group_number(&pair->guards->group, scene->at + pair->guards->first_slot)];
    if (memcmp(rated->at, after->at, sizeof rated->at) == 0)
        return rated;
    Side mover = piece_side(scene->cast->pieces[pair->hunter]);
    Rating ratings[POINTS];
    rated->count =
        rate(pair, after, scene_placings(after) & ~scene_checks(after, mover), NO_POINTS, ratings);
    memcpy(rated->at, after->at, sizeof rated->at);
    if (rated->count <= MOST_REMEMBERED)
        memcpy(rated->ratings, ratings, (size_t)rated->count * sizeof *ratings);
    return rated;
}

static bool add_word(PairCaptures *pair, CaptureChoice *choice, const Scene *scene, uint32_t column,
                     Bitboard lanes) {
    Scene after;
    lanes &= scene_capture(scene, pair->hunter, pair->prey, &after);
    if (!bitboard_any(lanes))
        return true;
    const RatedScene *rated = pair->rated ? recall(pair, scene, &after) : NULL;
    Rating own[POINTS];
    bool is_known = rated && rated->count <= MOST_REMEMBERED;
    const Rating *ratings = is_known ? rated->ratings : own;
    int count =
        is_known ? rated->count : rate(pair, &after, lanes, choice_safe(choice, column), own);
    for (int i = 0; i < count; i++)
        choice_add(choice, column, (Rating){ratings[i].key, ratings[i].lanes & lanes});
    return count > 0;
}

bool add_pair_captures(PairCaptures *pair, const Grid *grid, CaptureChoice *choice, uint32_t row,
                       const Bitboard *legal) {
    Piece piece = grid->cast.pieces[pair->hunter];
    if (!grid_may_attack(grid, row, piece, pair->hunter, pair->prey))
        return true;
    for (uint32_t column = 0; column < grid->columns.size; column++) {
        Point from = grid_point(grid, row, column, pair->hunter);
        Point to = grid_point(grid, row, column, pair->prey);
        if (pair->prey != grid->lane_slot && !(geometry.links[to][from].pieces >> piece & 1))
            continue;
        Scene scene;
        grid_scene(grid, row, column, &scene);
        Bitboard lanes = legal[column] & choice_open(choice, column);
        if (bitboard_any(lanes) && !add_word(pair, choice, &scene, column, lanes))
            return false;
    }
    return true;
}
