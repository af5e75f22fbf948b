#include "probe/policy/outcome.h"

#include "platform/amounts.h"
#include "probe/policy/conversion.h"
#include "probe/policy/deadline.h"
#include "probe/policy/reach.h"

#include <stdlib.h>

/* The horizon counts only plies that are not forced by a check and reach a new position. Past it,
 * or past the count for one move of the ranking, the tables are taken at their word. The first few
 * plies are searched whatever the count. */
enum { HORIZON_PLIES = 6, POSITIONS_PER_MOVE = 300, SURE_PLIES = 3, MAX_PATH_PLIES = 60 };

/* A winner with so many ways on is not being driven into a repetition. */
enum { FREE_CHOICE_MOVES = 3 };

/* A position that has stood twice. */
typedef struct {
    Board board;
    size_t first; /* the number of moves after which it first stood */
} Repeated;

/* Asks whether `winner` can force a win. */
typedef struct {
    const OutcomeQuestion *question;
    History *history;
    Side winner;
    size_t root;        /* the number of moves in the game itself */
    Repeated *repeated; /* in the game, and then on the path */
    size_t repeated_count;
    bool game_has_repeated;
    bool rests_on_claim;       /* the move that is being judged does not win by the tables alone */
    Deadline deadlines[SIDES]; /* by the winner; each is started when it is first needed */
    int positions_left;
    Move ways_on[FREE_CHOICE_MOVES];
    Fault fault;
} OutcomeSearch;

static int plies_left_here(const OutcomeSearch *search) {
    return search->question->plies_left - (int)(search->history->game.count - search->root);
}

static void note_repeated(OutcomeSearch *search, const Game *game) {
    Repeated repeated = {.board = game->now};
    game_repetitions(game, &repeated.first);
    if (MAKE_ROOM(search->repeated, search->repeated_count))
        search->repeated[search->repeated_count++] = repeated;
    else
        (void)FAIL_MEMORY(&search->fault);
}

static void list_repeated(OutcomeSearch *search) {
    for (Game earlier = search->history->game; earlier.count > 0; game_take_back(&earlier))
        if (has_stood_twice(search->history, &earlier.now) && game_repetitions(&earlier, NULL) == 1)
            note_repeated(search, &earlier);
}

static int plies_to_a_repetition(const OutcomeSearch *search, const Board *board) {
    int least = OUT_OF_REACH;
    for (size_t i = 0; i < search->repeated_count; i++) {
        int plies = plies_to_reach(board, &search->repeated[i].board);
        least = plies < least ? plies : least;
    }
    return least;
}

/* A game that goes on after a third repetition has an arbiter who judges endless play, as the
 * tables do. */
static bool rules_at_third_time(const OutcomeSearch *search) {
    return search->question->rules == RULES_ASIAN && search->history->totals.most_times <= 2;
}

/* Whether the winner's opponent has kept up one offence ever since some position first stood that
 * has now stood twice. Only then can a side win what the tables do not give it. */
static bool may_claim(const OutcomeSearch *search) {
    const Game *game = &search->history->game;
    const Streaks *streaks = &search->history->totals.streaks[opponent(search->winner)];
    size_t longest = 0;
    for (int bit = 0; bit < MAX_PIECES; bit++)
        longest = streaks->length[bit] > longest ? streaks->length[bit] : longest;
    size_t moved_last = game->now.to_move == search->winner;
    for (size_t i = 0; i < search->repeated_count; i++)
        if ((game->count - search->repeated[i].first + moved_last) / 2 <= longest)
            return rules_at_third_time(search);
    return false;
}

static bool favours_winner(const OutcomeSearch *search, const Board *board, Value value) {
    return value.result != DRAW && winner_of(board, value) == search->winner;
}

static bool has_plain_distance(const OutcomeSearch *search, Value value) {
    TableKind metric = search->question->metric;
    return value_distance(value, metric) != NO_DISTANCE && !value_by_rule(value, metric);
}

static bool has_way_round(OutcomeSearch *search, const RankedMove *ranked) {
    bool counts_plies = search->question->metric == TABLE_DTC;
    return deadline_met_after(&search->deadlines[search->winner], &search->history->game.now,
                              ranked, counts_plies ? plies_left_here(search) : INT32_MAX);
}

/* Whether a win is seen to meet the limit on its way round a repetition. No distance can tell,
 * since that way may be by rule. */
static bool detour_is_too_late(OutcomeSearch *search, const RankedMove *ranked) {
    const OutcomeQuestion *question = search->question;
    int left = plies_left_here(search);
    if (left > VISIBLE_LIMIT_PLIES)
        return false;
    ConversionSearch conversion = {question->tables, search->winner,
                                   question->rules == RULES_SIMPLE ? WIN : WIN_BY_RULE,
                                   search->history, .positions_left = VISIBLE_LIMIT_POSITIONS};
    bool in_time = conversion_after(&conversion, &search->history->game.now, ranked->move, left);
    return conversion_finish(&conversion, &search->fault) && !in_time &&
           conversion.positions_left >= 0;
}

/* A move's value, or false if it cannot be had. A distance may cost a probe of every reply, so it
 * is fetched only to test a claim. */
static bool look_up_move(OutcomeSearch *search, RankedMove *ranked) {
    const OutcomeQuestion *question = search->question;
    const Board *board = &search->history->game.now;
    unsigned kind = search->rests_on_claim ? 1U << question->metric : 0;
    bool own = board->to_move == search->winner;
    bool found = tables_move_value(question->tables, board, ranked->move, own ? kind : 0,
                                   own ? 0 : kind, &ranked->value, &search->fault);
    if (found)
        ranked->value = value_under(question->rules, ranked->value);
    else if (search->fault.kind == FAULT_MISSING)
        search->fault.kind = FAULT_NONE;
    return found;
}

static bool is_new_way_on(OutcomeSearch *search, const Board *board, Move move) {
    Board next = position_after(board, move);
    Value value = {.result = DRAW};
    return !is_capture(board, move) &&
           tables_result(search->question->tables, &next, &value.result, &search->fault) &&
           value_under(search->question->rules, value).result < DRAW &&
           !position_map_get(&search->history->times, &next);
}

/* Whether so many of the winner's moves keep the win and reach a new position that none can be
 * called forced. Those that did so in the last position mostly do so again. */
static bool has_free_choice(OutcomeSearch *search, const Board *board) {
    Move *ways = search->ways_on;
    int found = 0;
    for (int i = 0; i < FREE_CHOICE_MOVES; i++)
        if (board_allows(board, ways[i]) && is_new_way_on(search, board, ways[i]))
            ways[found++] = ways[i];
    if (found == FREE_CHOICE_MOVES)
        return true;
    Move moves[MAX_MOVES];
    int known = found;
    for (int i = board_moves(board, moves); i-- > 0 && found < FREE_CHOICE_MOVES;) {
        bool counted = false;
        for (int way = 0; way < known; way++)
            counted |= move_equals(ways[way], moves[i]);
        if (!counted && is_new_way_on(search, board, moves[i]))
            ways[found++] = moves[i];
    }
    for (int i = found; i < FREE_CHOICE_MOVES; i++)
        ways[i] = (Move){0};
    return found == FREE_CHOICE_MOVES;
}

/* Until the game itself has repeated a position, only the loser's delays can bring one round: any
 * other move lets the winner come nearer for good. */
static bool may_lead_back(const OutcomeSearch *search, const Board *board, Move reply) {
    return !is_capture(board, reply) && (search->game_has_repeated || move_offences(board, reply));
}

/* Whether the winner has a free choice here or, if the loser is to move, after every reply. */
static bool stays_free(OutcomeSearch *search, const Board *board) {
    if (has_stood_twice(search->history, board))
        return false;
    if (board->to_move == search->winner)
        return has_free_choice(search, board);
    Move replies[MAX_MOVES];
    for (int i = board_moves(board, replies); i-- > 0;) {
        Board next = position_after(board, replies[i]);
        if (may_lead_back(search, board, replies[i]) && !stays_free(search, &next))
            return false;
    }
    return true;
}

static bool wins_after(OutcomeSearch *search, const RankedMove *ranked, int horizon);

/* The side that gains by a repetition tries the moves nearest to one first, and the other the
 * farthest. `favoured` is the tables' word on the position. */
static bool wins_by_search(OutcomeSearch *search, bool favoured, int horizon) {
    const Board board = search->history->game.now;
    bool own = board.to_move == search->winner;
    bool claims = may_claim(search);
    Move moves[MAX_MOVES];
    int reaches[MAX_MOVES];
    int count = board_moves(&board, moves);
    for (int i = 0; i < count; i++) {
        Board next = position_after(&board, moves[i]);
        bool near = own ? !is_capture(&board, moves[i]) : may_lead_back(search, &board, moves[i]);
        reaches[i] = near ? plies_to_a_repetition(search, &next) : OUT_OF_REACH;
    }
    horizon += board_in_check(&board, (Side)board.to_move);
    while (count > 0 && search->fault.kind == FAULT_NONE) {
        int first = 0;
        for (int i = 1; i < count; i++)
            if (own == claims ? reaches[i] < reaches[first] : reaches[i] > reaches[first])
                first = i;
        if (!own && !claims && reaches[first] >= horizon && plies_left_here(search) > 0)
            return true;
        RankedMove ranked = {.move = moves[first]};
        if ((look_up_move(search, &ranked) ? wins_after(search, &ranked, horizon) : favoured) ==
            own)
            return own;
        moves[first] = moves[--count];
        reaches[first] = reaches[count];
    }
    return !own;
}

/* The last move has been played. `unsettled` says that the tables favour the winner, but cannot
 * tell whether the win avoids a repetition. */
static bool wins_from_here(OutcomeSearch *search, bool unsettled, int horizon) {
    const Game *game = &search->history->game;
    int times = position_map_get(&search->history->times, &game->now);
    Ruling ruling = CYCLE_DRAWN;
    if (times > 2 && ends_by_repetition(game, search->question->rules, &ruling))
        return outcome_of_ruling(ruling, search->winner) == WIN;
    if (times == 2)
        note_repeated(search, game);
    else
        horizon--;
    size_t depth = game->count - search->root;
    bool spent = depth > (search->positions_left > 0 ? MAX_PATH_PLIES : SURE_PLIES);
    if (!(unsettled || may_claim(search)) || spent ||
        plies_to_a_repetition(search, &game->now) > horizon)
        return unsettled;
    search->positions_left--;
    return wins_by_search(search, unsettled, horizon);
}

static bool wins_after(OutcomeSearch *search, const RankedMove *ranked, int horizon) {
    History *history = search->history;
    const Board *board = &history->game.now;
    int left = plies_left_here(search);
    bool favoured = favours_winner(search, board, ranked->value) && !ranked->too_late &&
                    ranked->value.dtc <= left;
    if (left < 1 || is_capture(board, ranked->move))
        return left >= 1 && favoured;
    bool is_first = history->game.count == search->root;
    if (!is_first && ranked->value.dtm > left)
        favoured = false; /* with no DTC, only a mate is sure to come in time */
    if (favoured && (is_first || search->rests_on_claim))
        favoured = !detour_is_too_late(search, ranked);
    bool plain = favoured && has_plain_distance(search, ranked->value);
    Board next = position_after(board, ranked->move);
    bool unsettled = favoured && !plain;
    if ((unsettled && left > 2 && stays_free(search, &next)) ||
        (plain && !has_stood_twice(history, &next) && has_way_round(search, ranked)))
        return true;
    if (!unsettled && !may_claim(search))
        return false;
    if (is_first)
        search->rests_on_claim = !unsettled;
    HistoryTotals totals = history->totals;
    size_t repeated_count = search->repeated_count;
    if (!history_play(history, ranked->move, &search->fault))
        return false;
    bool wins = wins_from_here(search, unsettled, horizon);
    search->repeated_count = repeated_count;
    return history_take_back(history, &totals, &search->fault) && wins;
}

static bool side_wins_after(OutcomeSearch *search, Side side, const RankedMove *ranked) {
    const OutcomeQuestion *question = search->question;
    Deadline *deadline = &search->deadlines[side];
    search->winner = side;
    search->positions_left = POSITIONS_PER_MOVE;
    bool favoured = favours_winner(search, &search->history->game.now, ranked->value);
    if (!favoured && !may_claim(search))
        return false;
    if (favoured && is_by_rule(ranked->value.result) && !rules_at_third_time(search))
        return !ranked->too_late;
    if (!deadline->tables && question->metric != TABLE_WDL) {
        *deadline = deadline_start(question->tables, question->metric, side);
        deadline->trusts_wins_by_rule = question->rules == RULES_ASIAN;
        deadline_avoid(deadline, search->history);
    }
    return wins_after(search, ranked, HORIZON_PLIES);
}

static Result search_outcome(OutcomeSearch *search, const RankedMove *ranked) {
    Side mover = (Side)search->history->game.now.to_move;
    /* The underdog is asked first, since its win is proved, and the other's may be presumed. */
    Side underdog = ranked->value.result > DRAW ? opponent(mover) : mover;
    for (int turn = 0; turn < SIDES; turn++) {
        Side side = turn == 0 ? underdog : opponent(underdog);
        if (side_wins_after(search, side, ranked))
            return side == mover ? WIN : LOSS;
    }
    return DRAW;
}

/* What is known without a search. */
static Result outcome_by_fate(const RankedMove *ranked, int plies_left) {
    bool ruled = plies_left >= (ranked->times_seen >= 2 ? 1 : 2);
    if (!ruled || ranked->fate == FATE_OPEN)
        return outcome_by_table(ranked->value.result, ranked->too_late);
    return ranked->fate == FATE_AWARDED ? WIN : ranked->fate == FATE_FORFEITED ? LOSS : DRAW;
}

/* A win by rule goes round the loser's cycle twice, so there one earlier visit can matter. */
static bool needs_search(const OutcomeQuestion *question, const History *history,
                         const RankedMove *ranked) {
    if (ranked->times_seen >= 2 || ranked->fate == FATE_FORFEITED ||
        (question->skips_losses && ranked->value.result < DRAW))
        return false;
    return history->totals.most_times >= 2 ||
           (ranked->times_seen > 0 && is_by_rule(ranked->value.result));
}

static bool search_outcomes(const OutcomeQuestion *question, History *history, RankedMove *moves,
                            int count, Fault *fault) {
    OutcomeSearch search = {question, history, .root = history->game.count,
                            .game_has_repeated = history->totals.most_times >= 2};
    list_repeated(&search);
    int wins = 0;
    for (RankedMove *move = moves; move < moves + count; move++) {
        if (needs_search(question, history, move))
            move->outcome = search_outcome(&search, move);
        if (move->fate == FATE_OPEN && move->value.result != DRAW && !move->too_late &&
            move->outcome == DRAW)
            move->fate = FATE_DRAWABLE;
        wins += move->outcome == WIN;
        if (search.fault.kind != FAULT_NONE || (question->stops_at_two_wins && wins == 2))
            break;
    }
    free(search.repeated);
    bool ok = search.fault.kind == FAULT_NONE;
    if (!ok && fault)
        *fault = search.fault;
    for (int side = 0; side < SIDES; side++)
        ok = deadline_finish(&search.deadlines[side], fault) && ok;
    return ok;
}

bool mark_outcomes(const OutcomeQuestion *question, History *history, RankedMove *moves, int count,
                   Fault *fault) {
    bool searches = false;
    for (RankedMove *move = moves; move < moves + count; move++) {
        move->outcome = outcome_by_fate(move, question->plies_left);
        searches |= needs_search(question, history, move);
    }
    return !searches || search_outcomes(question, history, moves, count, fault);
}
