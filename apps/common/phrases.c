#include "apps/common/phrases.h"

#include "apps/common/language/say.h"
#include "study/records/verdict.h"

const char *side_title(Side side) {
    return side == RED ? WORD("Red") : WORD("Black");
}

const char *result_word(Result result) {
    return result > DRAW ? N_("win") : result < DRAW ? N_("loss") : N_("draw");
}

char *distance_words(int plies, char text[WORDS_SIZE]) {
    int moves = (plies + 1) / 2;
    return say_into(text, WORDS_SIZE,
                    plies == 1   ? "%d move (%d ply)"
                    : moves == 1 ? "%d move (%d plies)"
                                 : "%d moves (%d plies)",
                    moves, plies);
}

char *value_words(const Board *board, Value value, Delays delays, char text[WORDS_SIZE]) {
    if (value.result == DRAW)
        return say_into(text, WORDS_SIZE, "Draw");
    Side winner = value.result > DRAW ? board->to_move : opponent(board->to_move);
    const char *wins = side_title(winner);
    const char *loses = side_title(opponent(winner));
    if (is_by_rule(value.result))
        return say_into(text, WORDS_SIZE,
                        delays == DELAYS_CHECK ? "%s wins: %s can only delay by perpetual check"
                        : delays == DELAYS_CHASE
                            ? "%s wins: %s can only delay by perpetual chase"
                            : "%s wins: %s can only delay by perpetual check or chase",
                        wins, loses);
    Move moves[MAX_MOVES];
    if (board_moves(board, moves) == 0)
        return say_into(text, WORDS_SIZE,
                        board_in_check(board, board->to_move) ? "%s wins: %s is checkmated"
                                                              : "%s wins: %s is stalemated",
                        wins, loses);
    char distance[WORDS_SIZE];
    if (value.dtm != NO_DISTANCE)
        return say_into(text, WORDS_SIZE, "%s mates in %s", wins,
                        distance_words(value.dtm, distance));
    if (value.dtc > 0 && !value.dtc_by_rule)
        return say_into(text, WORDS_SIZE, "%s wins, forcing a capture or mate after %s", wins,
                        distance_words(value.dtc, distance));
    return say_into(text, WORDS_SIZE, "%s wins", wins);
}

char *outcome_words(const Board *board, Value value, Delays delays, Result outcome, Upset upset,
                    char text[WORDS_SIZE]) {
    if (upset == UPSET_NONE)
        return value_words(board, value, delays, text);
    Verdict verdict = verdict_of(value.result, (Side)board->to_move);
    const char *in_table = translated(verdict_words(verdict));
    if (upset != UPSET_PERPETUAL)
        return say_into(text, WORDS_SIZE,
                        upset == UPSET_MOVE_LIMIT
                            ? "Draw by the move limit, though the table has %s"
                            : "Draw by a third repetition, though the table has %s",
                        in_table);
    Side winner = winner_of(board, (Value){.result = outcome});
    return say_into(
        text, WORDS_SIZE,
        "%s wins, as %s has repeated a check or chase too often, though the table has %s",
        side_title(winner), side_title(opponent(winner)), in_table);
}

const char *upset_brief(Upset upset) {
    return upset == UPSET_REPETITION   ? "third repetition"
           : upset == UPSET_PERPETUAL  ? "perpetual check or chase"
           : upset == UPSET_MOVE_LIMIT ? "move limit"
                                       : NULL;
}

char *value_brief(Value value, char text[WORDS_SIZE]) {
    const char *result = translated(result_word(value.result));
    if (is_by_rule(value.result))
        return say_into(text, WORDS_SIZE, "%s by rule", result);
    if (value.result == DRAW || value.dtm == NO_DISTANCE)
        return say_into(text, WORDS_SIZE, "%s", result);
    return say_into(text, WORDS_SIZE,
                    value.dtm == 1 ? "%s, mate in %d ply" : "%s, mate in %d plies", result,
                    value.dtm);
}

char *move_limit_words(const Game *game, Value value, int32_t move_limit, char text[WORDS_SIZE]) {
    size_t played = game->earlier_plies + game->count;
    int moves = limit_plies(move_limit) / 2;
    if (value.dtc == NO_DISTANCE)
        return say_into(text, WORDS_SIZE,
                        "The next capture or mate comes too late under the %d-move rule", moves);
    /* Where the DTC itself fits, it is the loser's forced capture that comes a ply too late. */
    bool fits = value.dtc <= limit_plies_left(game, move_limit);
    char distance[WORDS_SIZE];
    distance_words(value.dtc + fits, distance);
    if (played == 0)
        return say_into(
            text, WORDS_SIZE,
            value.dtc_by_rule
                ? "The next capture or mate is at least %s away: too late under the %d-move rule"
                : "The next capture or mate is %s away: too late under the %d-move rule",
            distance, moves);
    return say_into(text, WORDS_SIZE,
                    value.dtc_by_rule ? "The next capture or mate is at least %s away, after "
                                        "%s: too late under the %d-move rule"
                                      : "The next capture or mate is %s away, after %s: too "
                                        "late under the %d-move rule",
                    distance, SAID(played == 1 ? "%zu quiet ply" : "%zu quiet plies", played),
                    moves);
}
