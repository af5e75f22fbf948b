#include "probe/public/public.h"

#include "probe/policy/line.h"

#include <stdlib.h>

_Static_assert((int)XQTB_LINE_CHECKMATE == LINE_CHECKMATE &&
                   (int)XQTB_LINE_STALEMATE == LINE_STALEMATE &&
                   (int)XQTB_LINE_BANNED == LINE_BANNED && (int)XQTB_LINE_DRAW == LINE_DRAW &&
                   (int)XQTB_LINE_CUT == LINE_CUT,
               "the public ends are a line's");

static bool line_to_public(const Line *own, xqtb_line *line, Fault *fault) {
    xqtb_move *moves = calloc(own->count + 1, sizeof *moves);
    if (!moves)
        return FAIL_MEMORY(fault);
    for (size_t i = 0; i < own->count; i++)
        moves[i] = (xqtb_move){own->moves[i].move.from, own->moves[i].move.to};
    *line = (xqtb_line){.value = value_to_public(own->value),
                        .metric = metric_to_public(own->metric),
                        .end = (xqtb_line_end)own->end,
                        .outcome = (xqtb_result)own->outcome,
                        .count = own->count,
                        .moves = moves};
    return true;
}

xqtb_status xqtb_best_line(xqtb_tables *tables, const xqtb_position *start, const xqtb_move *moves,
                           size_t move_count, const xqtb_options *options, size_t max_plies,
                           xqtb_line *line, xqtb_error *error) {
    xqtb_options chosen = options ? *options : (xqtb_options){0};
    if (line)
        *line = (xqtb_line){0};
    if (!tables || !line)
        return REFUSE_NULL(error);
    Game game;
    xqtb_status status = public_game(__func__, start, moves, move_count, &chosen, &game, error);
    if (status != XQTB_OK)
        return status;
    Rules rules = chosen.rules == XQTB_RULES_SIMPLE ? RULES_SIMPLE : RULES_ASIAN;
    Line own;
    Fault fault;
    bool ok = tables_line((Tables *)tables, &game, rules, metric_from_public(chosen.metric),
                          chosen.move_limit, max_plies, &own, &fault) &&
              line_to_public(&own, line, &fault);
    line_free(&own);
    game_free(&game);
    return ok ? XQTB_OK : public_fault(&fault, error);
}

void xqtb_line_free(xqtb_line *line) {
    if (line) {
        free(line->moves);
        *line = (xqtb_line){0};
    }
}
