#include "study/review/arbiters.h"

/* An advisor or elephant threatens a greater piece even if that is protected. */
static bool threatens(const Board *board, Point hunter, Point prey) {
    Kind prey_kind = piece_kind(board->at[prey]);
    bool guard_attacks_piece =
        piece_kind(board->at[hunter]) >= ADVISOR && is_attacker(prey_kind) && prey_kind != SOLDIER;
    return guard_attacks_piece ? board_could_play(board, (Move){hunter, prey})
                               : board_threatens(board, hunter, prey);
}

/* A bit for the slot of each piece that the side threatens. */
static Offences prey_of(const Board *board, Side side) {
    Side enemy = opponent(side);
    Offences prey = 0;
    for (int slot = 1; slot < board->count[side]; slot++)
        for (int target = 1; target < board->count[enemy]; target++)
            if (threatens(board, board->points[side][slot], board->points[enemy][target]))
                prey |= (Offences)(1U << target);
    return prey;
}

static Ruling ruling_on(bool red_offends, bool black_offends) {
    return red_offends == black_offends ? CYCLE_DRAWN
           : red_offends                ? CYCLE_RED_LOSES
                                        : CYCLE_BLACK_LOSES;
}

Ruling judge_cycle_otherwise(const Board *start, const Move *moves, size_t count) {
    bool any_check = false;
    bool always_checks[SIDES] = {true, true};
    Offences always_chased[SIDES] = {UINT16_MAX, UINT16_MAX};
    Board board = *start;
    for (size_t i = 0; i < count; i++) {
        Side side = board.to_move;
        Offences before = prey_of(&board, side);
        board_play(&board, moves[i]);
        bool checks = board_in_check(&board, opponent(side));
        any_check |= checks;
        always_checks[side] &= checks;
        always_chased[side] &= (Offences)(prey_of(&board, side) & ~before);
    }
    return any_check ? ruling_on(always_checks[RED], always_checks[BLACK])
                     : ruling_on(always_chased[RED] != 0, always_chased[BLACK] != 0);
}
