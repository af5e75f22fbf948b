#include "probe/public/public.h"

#include "platform/amounts.h"
#include "probe/policy/policy.h"

#include <limits.h>
#include <string.h>

_Static_assert((int)XQTB_WIN == WIN && (int)XQTB_WIN_BY_RULE == WIN_BY_RULE &&
                   (int)XQTB_LOSS == LOSS && (int)XQTB_LOSS_BY_RULE == LOSS_BY_RULE &&
                   (int)XQTB_NO_DISTANCE == NO_DISTANCE && XQTB_HAS_WDL == 1 << TABLE_WDL &&
                   XQTB_HAS_DTM == 1 << TABLE_DTM && XQTB_HAS_DTC == 1 << TABLE_DTC,
               "the public constants are the tables'");

/* An xqtb_tables is a Tables under another name. */

xqtb_status xqtb_open(xqtb_tables **tables, const char *const *folders, size_t folder_count,
                      size_t cache_bytes, xqtb_error *error) {
    if (tables)
        *tables = NULL;
    if (!tables || (!folders && folder_count > 0))
        return REFUSE_NULL(error);
    if (folder_count > INT_MAX)
        return REFUSE("there are too many folders", error);
    for (size_t i = 0; i < folder_count; i++)
        if (!folders[i])
            return REFUSE("a folder is NULL", error);
    Fault fault;
    *tables = (xqtb_tables *)tables_open(folders, (int)folder_count, cache_bytes, &fault);
    return *tables ? XQTB_OK : public_fault(&fault, error);
}

void xqtb_close(xqtb_tables *tables) {
    tables_close((Tables *)tables);
}

unsigned xqtb_available(const xqtb_tables *tables, const xqtb_position *position) {
    const Board *board = position_board(position);
    return tables && board ? tables_board_kinds((const Tables *)tables, board) : 0;
}

unsigned xqtb_material_available(const xqtb_tables *tables, const char *material) {
    Material read;
    if (!tables || !material || !material_read(material, &read, NULL))
        return 0;
    return tables_kinds((const Tables *)tables, &read);
}

xqtb_info xqtb_get_info(const xqtb_tables *tables) {
    const Tables *own = (const Tables *)tables;
    if (!own)
        return (xqtb_info){0};
    CacheCounts counts = tables_cache_counts(own);
    xqtb_info info = {
        .cache_hits = counts.hits, .cache_misses = counts.misses, .cache_bytes = counts.bytes};
    for (size_t i = 0; i < tables_count(own); i++) {
        Material material = tables_material(own, i);
        if (!(tables_kinds(own, &material) & XQTB_HAS_WDL))
            continue;
        int attackers = material_attackers(&material, RED) + material_attackers(&material, BLACK);
        info.materials++;
        info.max_pieces = (uint32_t)larger(info.max_pieces, material_pieces(&material));
        info.max_attackers = (uint32_t)larger(info.max_attackers, attackers);
    }
    return info;
}

xqtb_status xqtb_probe_wdl(xqtb_tables *tables, const xqtb_position *position, xqtb_result *result,
                           xqtb_error *error) {
    const Board *board = position_board(position);
    if (!tables || !result)
        return REFUSE_NULL(error);
    if (!board)
        return REFUSE_POSITION(error);
    Fault fault;
    Result found = DRAW;
    if (!tables_result((Tables *)tables, board, &found, &fault))
        return public_fault(&fault, error);
    *result = (xqtb_result)found;
    return XQTB_OK;
}

xqtb_status xqtb_probe(xqtb_tables *tables, const xqtb_position *position, xqtb_value *value,
                       xqtb_error *error) {
    const Board *board = position_board(position);
    if (!tables || !value)
        return REFUSE_NULL(error);
    if (!board)
        return REFUSE_POSITION(error);
    Fault fault;
    Value found;
    if (!tables_value((Tables *)tables, board, ALL_KINDS, &found, &fault))
        return public_fault(&fault, error);
    *value = value_to_public(found);
    return XQTB_OK;
}

/* Reserved words must be zero, so that a later option is refused here rather than ignored. */
static bool options_are_known(const xqtb_options *options) {
    static const xqtb_options DEFAULTS;
    return (options->metric == XQTB_METRIC_DTC || options->metric == XQTB_METRIC_DTM) &&
           (options->rules == XQTB_RULES_ASIAN || options->rules == XQTB_RULES_SIMPLE) &&
           options->move_limit >= XQTB_NO_MOVE_LIMIT &&
           options->flags < 2 * XQTB_RANK_WITHIN_LIMIT &&
           memcmp(options->reserved, DEFAULTS.reserved, sizeof DEFAULTS.reserved) == 0;
}

xqtb_status public_game(const char *function, const xqtb_position *start, const xqtb_move *moves,
                        size_t move_count, const xqtb_options *options, Game *game,
                        xqtb_error *error) {
    const Board *board = position_board(start);
    if (!moves && move_count > 0)
        return public_refusal(function, "an argument is NULL", error);
    if (!board)
        return public_refusal(function, "the position was not set up", error);
    if (!options_are_known(options))
        return public_refusal(function, "an option is unknown; start from a zeroed xqtb_options",
                              error);
    game_start(game, board);
    game->earlier_plies = start->quiet_plies;
    Fault fault;
    for (size_t i = 0; i < move_count; i++)
        if (!game_play(game, (Move){moves[i].from, moves[i].to}, &fault)) {
            game_free(game);
            return public_fault(&fault, error);
        }
    return XQTB_OK;
}

xqtb_status xqtb_rank_moves(xqtb_tables *tables, const xqtb_position *start, const xqtb_move *moves,
                            size_t move_count, const xqtb_options *options, xqtb_ranking *ranking,
                            xqtb_error *error) {
    xqtb_options chosen = options ? *options : (xqtb_options){0};
    if (ranking)
        ranking->count = 0;
    if (!tables || !ranking)
        return REFUSE_NULL(error);
    Game game;
    xqtb_status status = public_game(__func__, start, moves, move_count, &chosen, &game, error);
    if (status != XQTB_OK)
        return status;
    Fault fault;
    bool ok = policy_rank((Tables *)tables, &game, chosen, ranking, &fault);
    game_free(&game);
    return ok ? XQTB_OK : public_fault(&fault, error);
}
