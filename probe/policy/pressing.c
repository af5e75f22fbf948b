/* Among moves that hold a draw equally well, those that a strong player would choose. The tables
 * cannot tell them apart, but an opponent who can go wrong does. */
#include "probe/policy/choice.h"

/* Fine enough to tell any two shares of at most MAX_MOVES replies apart. */
enum { WHOLE_SHARE = 1 << 15 };

/* What the opponent can do after a move. */
typedef struct {
    int count, losing;
    unsigned attacker_taken; /* the worth of the best that it can take and not lose */
    bool guard_taken;
} Replies;

/* 0 for anything but an attacker. */
static unsigned attacker_worth(Piece piece) {
    static const unsigned WORTH[KINDS] = {[ROOK] = 3, [HORSE] = 2, [CANNON] = 2, [SOLDIER] = 1};
    return piece == NO_PIECE ? 0 : WORTH[piece_kind(piece)];
}

static bool is_guard(Piece piece) {
    return piece != NO_PIECE && !attacker_worth(piece);
}

static bool survey_replies(const Choice *choice, const Board *board, Replies *replies,
                           Fault *fault) {
    Move moves[MAX_MOVES];
    *replies = (Replies){.count = board_moves(board, moves)};
    for (int i = 0; i < replies->count; i++) {
        Piece taken = board->at[moves[i].to];
        Board next = position_after(board, moves[i]);
        /* The draw is known without the tables that a reply captures into, so one may be absent. */
        Result result = DRAW;
        bool known = !taken || tables_board_kinds(choice->tables, &next) >> TABLE_WDL & 1;
        if (known && !tables_result(choice->tables, &next, &result, fault))
            return false;
        if (result == WIN || (result == WIN_BY_RULE && choice->rules == RULES_ASIAN)) {
            replies->losing++;
            continue;
        }
        replies->guard_taken |= is_guard(taken);
        if (attacker_worth(taken) > replies->attacker_taken)
            replies->attacker_taken = attacker_worth(taken);
    }
    return true;
}

static bool has_attacker(const Board *board, Side side) {
    for (int slot = 1; slot < board->count[side]; slot++)
        if (attacker_worth(board->at[board->points[side][slot]]))
            return true;
    return false;
}

/* A soldier cannot come back, and the king and its guards threaten nothing. */
static unsigned reluctance_to_move(const Board *board, Move move) {
    Kind kind = piece_kind(board->at[move.from]);
    if (kind == SOLDIER && rank_of(move.to) != rank_of(move.from))
        return 2;
    return !is_attacker(kind);
}

static uint64_t pressing_priority(const Board *board, const RankedMove *ranked,
                                  const Replies *replies) {
    Piece taken = board->at[ranked->move.to];
    bool ends_hope = ranked->fate > FATE_OPEN && has_attacker(board, board->to_move);
    int holding = replies->count - replies->losing;
    /* The weightiest first, each with the bound of its values. Less is better. */
    const unsigned faults[][2] = {
        {ranked->fate != FATE_AWARDED, 2},
        {replies->attacker_taken, 4},
        {3 - attacker_worth(taken), 4},
        {ends_hope, 2},
        {holding > 0 ? (unsigned)(WHOLE_SHARE * holding / replies->count) : 0, WHOLE_SHARE + 1},
        {replies->guard_taken, 2},
        {!is_guard(taken), 2},
        {ranked->times_seen < 2 ? (unsigned)ranked->times_seen : 2, 3},
        {reluctance_to_move(board, ranked->move), 3},
        {(unsigned)holding, MAX_MOVES + 1},
    };
    uint64_t priority = 0;
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        priority = priority * faults[i][1] + faults[i][0];
    return priority;
}

bool choose_pressing(const Choice *choice, uint64_t *priorities, Fault *fault) {
    for (int i = 0; i < choice->count; i++) {
        Board next = position_after(choice->board, choice->moves[i].move);
        Replies replies;
        if (!survey_replies(choice, &next, &replies, fault))
            return false;
        priorities[i] = pressing_priority(choice->board, &choice->moves[i], &replies);
    }
    return true;
}
