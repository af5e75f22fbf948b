#include "probe/policy/steering.h"

#include "probe/policy/deadline.h"
#include "probe/policy/limit.h"

typedef struct {
    const Board *board;
    const Streaks *streaks; /* of each side */
    Ranking *ranking;
    int plies_left; /* UNLIMITED_PLIES where the limit has no say */
    /* Both avoid the positions that have stood twice. */
    Deadline by_metric, by_dtc;
} Course;

static bool is_plain(const Course *course, const RankedMove *ranked) {
    TableKind metric = course->ranking->metric;
    return metric != TABLE_WDL && ranked->value.result != DRAW &&
           !value_by_rule(ranked->value, metric);
}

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

static bool is_contender(const Course *course, const RankedMove *ranked) {
    return ranked->value.result > DRAW && is_plain(course, ranked) && ranked->fate <= FATE_OPEN;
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
            if (hopeless[i] || !is_contender(course, ranked) ||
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

static void steer_win(Course *course) {
    Ranking *ranking = course->ranking;
    /* A winner who is too late in any case plays on for the win, since the loser may slip. */
    bool in_time = false;
    for (int i = 0; i < ranking->count; i++)
        in_time |= is_contender(course, &ranking->moves[i]) && !ranking->moves[i].too_late;
    if (!in_time)
        course->plies_left = UNLIMITED_PLIES;

    bool soonest[MAX_MOVES] = {false};
    if (!find_soonest_wins(course, soonest)) {
        /* A loser that keeps up an offence may find that the repetition is no draw. */
        bool drawable = !streaks_longest(&course->streaks[opponent(course->board->to_move)]);
        for (RankedMove *move = ranking->moves; move < ranking->moves + ranking->count; move++)
            if (drawable && is_contender(course, move) && !move->too_late)
                move->fate = FATE_DRAWABLE;
        return;
    }
    uint64_t priorities[MAX_MOVES];
    for (int i = 0; i < ranking->count; i++) {
        ranking->moves[i].safe = soonest[i];
        priorities[i] = !soonest[i];
    }
    sort_moves(ranking->moves, priorities, ranking->count);
}

static bool forces_repetition(Course *course, const RankedMove *ranked, Offences streak) {
    if (ranked->fate != FATE_OPEN || ranked->too_late || !is_plain(course, ranked) ||
        (ranked->offences && streak))
        return false;
    if (course->plies_left != UNLIMITED_PLIES)
        return !wins_in_time(course, ranked);
    int cost = value_distance(ranked->value, course->ranking->metric);
    return !costs_at_most(course, ranked, cost + MAX_DETOUR_PLIES);
}

typedef enum { LOSER_WINS, LOSER_DRAWS, LOSER_ESCAPES, LOSER_LOSES } LoserFate;

static LoserFate prospect_of(const RankedMove *ranked) {
    if (ranked->fate == FATE_AWARDED)
        return LOSER_WINS;
    if (ranked->fate == FATE_DRAWN)
        return LOSER_DRAWS;
    return ranked->fate == FATE_DRAWABLE || ranked->too_late ? LOSER_ESCAPES : LOSER_LOSES;
}

/* With no way out, any move that the arbiter allows is as safe as another. */
static void steer_loss(Course *course) {
    Ranking *ranking = course->ranking;
    RankedMove *moves = ranking->moves;
    Offences streak = streaks_longest(&course->streaks[course->board->to_move]);
    uint64_t priorities[MAX_MOVES];
    LoserFate best_allowed = LOSER_LOSES;
    for (int i = 0; i < ranking->count; i++) {
        if (forces_repetition(course, &moves[i], streak))
            moves[i].fate = FATE_DRAWABLE;
        priorities[i] = prospect_of(&moves[i]);
        if (!moves[i].banned && priorities[i] < best_allowed)
            best_allowed = (LoserFate)priorities[i];
    }
    for (int i = 0; i < ranking->count; i++)
        moves[i].safe = !moves[i].banned && priorities[i] == best_allowed;
    sort_moves(moves, priorities, ranking->count);
}

bool steer(Tables *tables, const History *history, int plies_left, Ranking *ranking, Fault *fault) {
    const Board *board = &history->game.now;
    Side winner = winner_of(board, ranking->value);
    Course course = {board,
                     history->totals.streaks,
                     ranking,
                     ranking->value.dtc == NO_DISTANCE ? UNLIMITED_PLIES : plies_left,
                     deadline_start(tables, ranking->metric, winner),
                     deadline_start(tables, TABLE_DTC, winner)};
    bool loses = ranking->value.result < DRAW;
    /* A win by rule keeps the course that winning.c gave it. */
    if (ranking->count == 0 || !(loses || is_contender(&course, &ranking->moves[0])))
        return true;
    if (ranking->metric != TABLE_WDL)
        deadline_avoid(&course.by_metric, history);
    if (ranking->metric == TABLE_DTM && course.plies_left != UNLIMITED_PLIES)
        deadline_avoid(&course.by_dtc, history);
    (loses ? steer_loss : steer_win)(&course);
    bool ok = deadline_finish(&course.by_metric, fault);
    return deadline_finish(&course.by_dtc, fault) && ok;
}
