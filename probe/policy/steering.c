#include "probe/policy/steering.h"

#include "probe/policy/conversion.h"
#include "probe/policy/deadline.h"

typedef struct {
    const Board *board;
    Ranking *ranking;
    int plies_left; /* UNLIMITED_PLIES where the limit has no say */
    /* Both avoid the positions that have stood twice. */
    Deadline by_metric, by_dtc;
} Course;

static bool wins_in_time(Course *course, const RankedMove *ranked) {
    Deadline *by_dtc = course->ranking->metric == TABLE_DTC ? &course->by_metric : &course->by_dtc;
    return course->plies_left == UNLIMITED_PLIES ||
           deadline_met_after(by_dtc, course->board, ranked, course->plies_left);
}

/* Whether the move's cost is at most this, once the repetitions are avoided. */
static bool costs_at_most(Course *course, const RankedMove *ranked, int cost) {
    int forced_capture = course->ranking->metric == TABLE_DTC;
    return deadline_met_after(&course->by_metric, course->board, ranked, cost + forced_capture);
}

static bool is_contender(const Ranking *ranking, const RankedMove *ranked) {
    return ranked->value.result > DRAW && !value_by_rule(ranked->value, ranking->metric) &&
           ranked->fate <= FATE_OPEN && ranked->outcome == ranking->moves[0].outcome;
}

/* Finds the contenders that win soonest when nothing may stand a third time. Their distance falls
 * with every move, as the tables' does, so play cannot go round. Returns whether there are any. */
static bool find_soonest_wins(Course *course, bool soonest[MAX_MOVES]) {
    const Ranking *ranking = course->ranking;
    int least = value_distance(ranking->moves[0].value, ranking->metric);
    bool hopeless[MAX_MOVES] = {false};
    bool found = false;
    for (int cost = least; !found && cost <= least + MAX_DETOUR_PLIES; cost += 2)
        for (int i = 0; i < ranking->count; i++) {
            const RankedMove *ranked = &ranking->moves[i];
            if (hopeless[i] || !is_contender(ranking, ranked) ||
                value_distance(ranked->value, ranking->metric) > cost)
                continue;
            if (ranked->fate != FATE_AWARDED && !costs_at_most(course, ranked, cost))
                continue;
            soonest[i] = ranked->fate == FATE_AWARDED || wins_in_time(course, ranked);
            hopeless[i] = !soonest[i];
            found |= soonest[i];
        }
    return found;
}

/* Sorts the first `count` moves, and leaves only those of the lowest priority safe. */
static void prefer(Ranking *ranking, uint64_t *priorities, int count) {
    sort_moves(ranking->moves, priorities, count);
    for (int i = 0; i < count; i++)
        ranking->moves[i].safe = priorities[i] == priorities[0];
}

static bool steer_by_distance(Tables *tables, const History *history, int plies_left,
                              Ranking *ranking, Fault *fault) {
    Side winner = (Side)history->game.now.to_move;
    /* A winner who is too late in any case plays on for the win, since the loser may slip. */
    bool limited = ranking->value.dtc != NO_DISTANCE && !ranking->moves[0].too_late;
    Course course = {&history->game.now, ranking, limited ? plies_left : UNLIMITED_PLIES,
                     deadline_start(tables, ranking->metric, winner),
                     deadline_start(tables, TABLE_DTC, winner)};
    deadline_avoid(&course.by_metric, history);
    if (ranking->metric == TABLE_DTM && course.plies_left != UNLIMITED_PLIES)
        deadline_avoid(&course.by_dtc, history);
    bool soonest[MAX_MOVES] = {false};
    if (find_soonest_wins(&course, soonest)) {
        uint64_t priorities[MAX_MOVES];
        for (int i = 0; i < ranking->count; i++)
            priorities[i] = !soonest[i];
        prefer(ranking, priorities, ranking->count);
    }
    bool ok = deadline_finish(&course.by_metric, fault);
    return deadline_finish(&course.by_dtc, fault) && ok;
}

/* With results alone the winner takes the soonest capture or mate that it can find. Failing that it
 * keeps to positions that have not stood, since only those can be progress. */
static bool steer_by_results(Tables *tables, const History *history, uint32_t search_positions,
                             Ranking *ranking, Fault *fault) {
    enum { UNCONVERTED = 1 << 8, BANNED = UNCONVERTED << 1 };
    const Board *board = &history->game.now;
    const RankedMove *moves = ranking->moves;
    uint64_t priorities[MAX_MOVES];
    int count = 0;
    for (; count < ranking->count && moves[count].safe; count++)
        priorities[count] =
            moves[count].fate == FATE_AWARDED
                ? 0
                : (moves[count].banned ? BANNED : 0) + UNCONVERTED + (moves[count].times_seen > 0);
    ConversionSearch search = {tables, (Side)board->to_move, moves[0].value.result, history,
                               .positions_left = search_positions};
    bool found = count == 1;
    for (int plies = 1; !found && plies <= MAX_CONVERSION_PLIES && search.positions_left > 0;
         plies += 2)
        for (int i = 0; i < count; i++)
            if (priorities[i] == 0 ||
                (!moves[i].banned && conversion_after(&search, board, moves[i].move, plies))) {
                priorities[i] = 0;
                found = true;
            }
    prefer(ranking, priorities, count);
    return conversion_finish(&search, fault);
}

/* A ruling that is given now is surer than one that is still to be forced. With no way out, any
 * move that the arbiter allows is as safe as another. */
static void steer_loss(Ranking *ranking) {
    RankedMove *moves = ranking->moves;
    uint64_t priorities[MAX_MOVES];
    uint64_t best_allowed = UINT64_MAX;
    for (int i = 0; i < ranking->count; i++) {
        bool ruled = moves[i].fate == FATE_AWARDED || moves[i].fate == FATE_DRAWN;
        priorities[i] = (uint64_t)(WIN - moves[i].outcome) << 1 | !ruled;
        if (!(moves[i].banned && moves[i].outcome == LOSS) && priorities[i] < best_allowed)
            best_allowed = priorities[i];
    }
    for (int i = 0; i < ranking->count; i++)
        moves[i].safe =
            !(moves[i].banned && moves[i].outcome == LOSS) && priorities[i] == best_allowed;
    sort_moves(moves, priorities, ranking->count);
}

bool steer(Tables *tables, const History *history, int plies_left, uint32_t search_positions,
           Ranking *ranking, Fault *fault) {
    if (ranking->count == 0)
        return true;
    const RankedMove *first = &ranking->moves[0];
    if (ranking->value.result < DRAW || first->outcome == LOSS) {
        steer_loss(ranking);
        return true;
    }
    if (ranking->metric == TABLE_WDL && first->value.result > DRAW)
        return steer_by_results(tables, history, search_positions, ranking, fault);
    /* A win by rule keeps the course that winning.c gave it. */
    return !is_contender(ranking, first) ||
           steer_by_distance(tables, history, plies_left, ranking, fault);
}
