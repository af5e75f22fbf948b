#include "study/delays.h"

#include "probe/policy/choice.h"
#include "probe/policy/ranking.h"

#include <stdlib.h>

enum { MAX_POSITIONS = 2000 };

typedef struct {
    Tables *tables;
    unsigned found; /* Delays */
    int count;
    Board positions[MAX_POSITIONS]; /* all by rule, and either side to move */
} DelaySearch;

static bool visit(DelaySearch *search, const Board *board, Move move) {
    Board next = position_after(board, move);
    for (int i = search->count - 1; i >= 0; i--)
        if (board_equals(&search->positions[i], &next))
            return true;
    if (search->count == MAX_POSITIONS)
        return false;
    search->positions[search->count++] = next;
    return true;
}

static bool expand(DelaySearch *search, const Board *board) {
    Game game;
    game_start(&game, board);
    Ranking ranking;
    bool ranked = tables_rank(search->tables, &game, RULES_ASIAN, TABLE_DTM, true, &ranking, NULL);
    game_free(&game);
    if (!ranked || ranking.metric != TABLE_DTM || ranking.count == 0)
        return false;
    if (ranking.value.result == WIN_BY_RULE)
        return visit(search, board, ranking.moves[0].move);

    for (int i = 0; i < ranking.count; i++) {
        const RankedMove *move = &ranking.moves[i];
        /* A delay is a move that the distance does not count. */
        if (move->value.dtm > ranking.value.dtm)
            search->found |= move->offences == OFFENCE_CHECK ? DELAYS_CHECK : DELAYS_CHASE;
        if (is_by_rule(move->value.result) && !visit(search, board, move->move))
            return false;
    }
    return true;
}

/* Kings and soldiers never chase. */
static bool has_hunter(const Board *board, Side side) {
    Material material = material_of(board);
    return board->count[side] > 1 + material.count[side][SOLDIER];
}

Delays delays_of(Tables *tables, const Board *board, Result result) {
    if (!is_by_rule(result))
        return DELAYS_EITHER;
    if (!has_hunter(board, result == LOSS_BY_RULE ? board->to_move : opponent(board->to_move)))
        return DELAYS_CHECK;
    DelaySearch *search = tables ? malloc(sizeof *search) : NULL;
    if (!search)
        return DELAYS_EITHER;
    search->tables = tables;
    search->found = 0;
    search->count = 1;
    search->positions[0] = *board;
    for (int i = 0; i < search->count && search->found != DELAYS_EITHER; i++)
        if (!expand(search, &search->positions[i]))
            search->found = DELAYS_EITHER;
    Delays delays = search->found != 0 ? (Delays)search->found : DELAYS_EITHER;
    free(search);
    return delays;
}
