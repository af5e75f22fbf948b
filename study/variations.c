#include "study/variations.h"

#include <stdlib.h>
#include <string.h>

/* docs/lessons.md states these. A defence is serious if it shortens the win by at most a quarter,
 * or by one move. */
enum { SERIOUS_PART = 4, SERIOUS_PLIES = 2, MOST_AT_ONE_MOVE = 2 };

typedef struct {
    size_t ply;
    RankedMove ranked;
    int shortfall; /* the plies by which it loses sooner than the best defence */
} Alternative;

typedef struct {
    Tables *tables;
    const Game *game;
    Rules rules;
    const Line *main;
    int count;
    Alternative chosen[MAX_VARIATIONS]; /* by their plies */
    Variations *variations;
    Fault *fault;
} Branching;

/* In a full list it takes the place of the weakest, and of equally weak ones the latest. */
static void offer(Branching *branching, const Alternative *alternative) {
    Alternative *chosen = branching->chosen;
    if (branching->count == MAX_VARIATIONS) {
        int weakest = 0;
        for (int i = 1; i < MAX_VARIATIONS; i++)
            weakest = chosen[i].shortfall >= chosen[weakest].shortfall ? i : weakest;
        if (alternative->shortfall >= chosen[weakest].shortfall)
            return;
        branching->count--;
        memmove(&chosen[weakest], &chosen[weakest + 1],
                (size_t)(branching->count - weakest) * sizeof *chosen);
    }
    chosen[branching->count++] = *alternative;
}

static bool is_image_of_any(const Board *board, const Board *others, int count) {
    Board image = *board;
    board_mirror(&image);
    for (int i = 0; i < count; i++)
        if (board_equals(&image, &others[i]))
            return true;
    return false;
}

static bool offer_defences(Branching *branching, History *history, size_t ply) {
    const Game *game = &history->game;
    Ranking ranking;
    RankingQuestion question = {branching->rules, branching->main->metric,
                                .plies_left = UNLIMITED_PLIES};
    if (!history_rank(branching->tables, history, question, &ranking, branching->fault))
        return false;
    Move played = branching->main->moves[ply].move;
    Board reached[1 + MOST_AT_ONE_MOVE] = {position_after(&game->now, played)};
    int best = value_distance(ranking.value, ranking.metric);
    for (int i = 0, taken = 1; i < ranking.count && taken <= MOST_AT_ONE_MOVE; i++) {
        const RankedMove *ranked = &ranking.moves[i];
        int distance = value_distance(ranked->value, ranking.metric);
        int shortfall = distance < best ? best - distance : 0;
        reached[taken] = position_after(&game->now, ranked->move);
        if (move_equals(ranked->move, played) || ranked->times_seen > 0 ||
            ranked->outcome != LOSS ||
            (shortfall > SERIOUS_PLIES && shortfall * SERIOUS_PART > best) ||
            is_image_of_any(&reached[taken], reached, taken))
            continue;
        offer(branching, &(Alternative){ply, *ranked, shortfall});
        taken++;
    }
    return true;
}

static bool choose(Branching *branching) {
    const Line *main = branching->main;
    Side winner = winner_of(&branching->game->now, main->value);
    History history;
    bool ok = history_start(&history, branching->game, branching->fault);
    for (size_t ply = 0; ok && ply < main->count; ply++)
        ok = (history.game.now.to_move == winner || offer_defences(branching, &history, ply)) &&
             history_play(&history, main->moves[ply].move, branching->fault);
    history_free(&history);
    return ok;
}

/* Whether the board, or its mirror image, comes up in this line from `first_ply` on, with play
 * still to follow. */
static bool is_shown_in(const Branching *branching, int which, size_t first_ply, const Board *board,
                        Junction *junction) {
    const Variation *variation = which == MAIN_LINE ? NULL : &branching->variations->list[which];
    size_t branch = variation ? variation->ply : branching->main->count;
    size_t end = branch + (variation ? variation->line.count : 0);
    Board image = *board;
    board_mirror(&image);
    Board now = branching->game->now;
    for (size_t ply = 0; ply < end; ply++) {
        bool own = ply >= first_ply && (!variation || ply > branch);
        if (own && (board_equals(&now, board) || board_equals(&now, &image))) {
            *junction = (Junction){which, ply, !board_equals(&now, board)};
            return true;
        }
        board_play(&now, ply < branch ? branching->main->moves[ply].move
                                      : variation->line.moves[ply - branch].move);
    }
    return false;
}

/* The defence is always shown with its answer. A return to the main line before the branch would
 * refute nothing. */
static void cut_at_junction(const Branching *branching, Board board, Variation *variation) {
    Line *line = &variation->line;
    for (size_t ply = 0; ply < line->count; ply++) {
        for (int which = MAIN_LINE; ply >= 2 && which < branching->variations->count; which++)
            if (is_shown_in(branching, which, which == MAIN_LINE ? variation->ply + 1 : 0, &board,
                            &variation->joins)) {
                line->count = ply;
                line->end = LINE_CUT;
                return;
            }
        board_play(&board, line->moves[ply].move);
    }
}

static bool add_variation(Branching *branching, const Board *board, const Alternative *defence,
                          const Line *refutation) {
    Variation variation = {.ply = defence->ply, .line = *refutation};
    Line *line = &variation.line;
    line->moves = calloc(++line->count, sizeof(LineMove));
    if (!line->moves)
        return FAIL_MEMORY(branching->fault);
    line->outcome = result_reversed(refutation->outcome);
    line->moves[0].move = defence->ranked.move;
    for (size_t ply = 1; ply < line->count; ply++)
        line->moves[ply] = refutation->moves[ply - 1];
    cut_at_junction(branching, *board, &variation);
    branching->variations->list[branching->variations->count++] = variation;
    return true;
}

static bool refute(Branching *branching, const Alternative *defence) {
    const Line *main = branching->main;
    Fault *fault = branching->fault;
    Game game;
    bool ok = game_copy(&game, branching->game, fault);
    for (size_t ply = 0; ok && ply < defence->ply; ply++)
        ok = game_play(&game, main->moves[ply].move, fault);
    Board board = game.now;
    Line refutation = {0};
    ok = ok && game_play(&game, defence->ranked.move, fault) &&
         tables_line(branching->tables, &game, branching->rules, main->metric, main->move_limit,
                     WHOLE_LINE, &refutation, fault) &&
         add_variation(branching, &board, defence, &refutation);
    line_free(&refutation);
    game_free(&game);
    return ok;
}

bool variations_find(Tables *tables, const Game *game, Rules rules, const Line *line,
                     Variations *variations, Fault *fault) {
    variations->count = 0;
    Branching branching = {tables, game, rules, line, .variations = variations, .fault = fault};
    bool ok = line->value.result == DRAW || line_turns_on_repetition(line) || choose(&branching);
    for (int i = 0; ok && i < branching.count; i++)
        ok = refute(&branching, &branching.chosen[i]);
    return ok;
}

void variations_free(Variations *variations) {
    while (variations->count > 0)
        line_free(&variations->list[--variations->count].line);
}
