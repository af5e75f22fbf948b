#include "gen/verify/proof.h"

#include "board/fen.h"

/* A position with all that the tables say of it and of its moves. */
typedef struct {
    const Board *board;
    Value value;
    int count;
    Move moves[MAX_MOVES];
    Value values[MAX_MOVES];
} Claim;

static bool refute(const Subject *subject, const Claim *claim, TableKind kind, Fault *fault,
                   const Message *cause) {
    return subject_refute(subject, kind, fault,
                          MESSAGE("it calls \"%s\" %s, but %s",
                                  fen_write(claim->board, (char[FEN_SIZE]){0}),
                                  OUTCOME(outcome_of(claim->value, kind), kind), cause));
}

/* The best result, a plain win before one by rule, at the least cost of a win or the greatest of a
 * loss. A loss is by rule if any move is. */
static Reading outcome_by_moves(const Claim *claim, TableKind kind) {
    Reading best = {LOSS, 0};
    for (int i = 0; i < claim->count; i++) {
        /* A winner's losing moves were not given their distances. */
        if (kind != TABLE_WDL && claim->value.result > DRAW && claim->values[i].result < DRAW)
            continue;
        Reading move = outcome_of(claim->values[i], kind);
        if (best.result < DRAW && move.result < DRAW) {
            best.result = move.result > best.result ? move.result : best.result;
            best.distance = move.distance > best.distance ? move.distance : best.distance;
        } else if (move.result > best.result ||
                   (move.result == best.result && move.distance < best.distance)) {
            best = move;
        }
    }
    return best;
}

static bool is_in_set(Sets *sets, const Claim *claim, SetEdge step, bool *held, Fault *fault) {
    return sets_hold(sets, claim->board, claim->moves, claim->values, claim->count, step, held,
                     fault);
}

/* A loss by rule in n is in a set of step n, and in none of the step before. */
static bool prove_loss_by_rule(const Subject *subject, Sets *sets, const Claim *claim,
                               TableKind kind, Fault *fault) {
    int n = outcome_of(claim->value, kind).distance;
    bool held = false;
    if (!is_in_set(sets, claim, (SetEdge){kind, n}, &held, fault))
        return false;
    if (!held)
        return refute(subject, claim, kind, fault,
                      MESSAGE("it lies in no set, and its moves make it %s",
                              OUTCOME(outcome_by_moves(claim, kind), kind)));
    held = false;
    if (n >= 2 && !is_in_set(sets, claim, (SetEdge){kind, n - 2}, &held, fault))
        return false;
    return !held || refute(subject, claim, kind, fault,
                           MESSAGE("an earlier set makes it %s",
                                   OUTCOME(((Reading){LOSS_BY_RULE, n - 2}), kind)));
}

static bool prove_draw(const Subject *subject, Sets *sets, const Claim *claim, Fault *fault) {
    bool held = false;
    if (!is_in_set(sets, claim, (SetEdge){TABLE_WDL, 0}, &held, fault))
        return false;
    return !held || refute(subject, claim, TABLE_WDL, fault,
                           MESSAGE("only perpetual check or chase saves it from %s",
                                   OUTCOME(((Reading){LOSS, 0}), TABLE_WDL)));
}

static bool prove_kind(const Subject *subject, Sets *sets, const Claim *claim, TableKind kind,
                       Fault *fault) {
    Reading claimed = outcome_of(claim->value, kind);
    Reading truth = outcome_by_moves(claim, kind);
    bool has_pass_2 = material_armed_sides(&subject->material) == SIDES;
    if (!has_pass_2 && is_by_rule(truth.result))
        return refute(subject, claim, kind, fault,
                      MESSAGE("with one side unarmed no move can be %s", OUTCOME(truth, kind)));
    bool by_sets = truth.result == LOSS_BY_RULE && kind != TABLE_WDL;
    if (claimed.result != truth.result || (!by_sets && claimed.distance != truth.distance))
        return refute(subject, claim, kind, fault,
                      MESSAGE("its moves make it %s", OUTCOME(truth, kind)));
    if (by_sets)
        return prove_loss_by_rule(subject, sets, claim, kind, fault);
    return !has_pass_2 || truth.result != DRAW || prove_draw(subject, sets, claim, fault);
}

bool prove_position(const Subject *subject, Sets *sets, const Board *board, Value *value,
                    Fault *fault) {
    Claim claim;
    claim.board = board;
    Values values = sets_values(sets);
    if (!values.look_up(values.context, board, subject->kinds, WIN, &claim.value, fault))
        return false;
    *value = claim.value;
    unsigned kinds = value->result == DRAW ? 1U << TABLE_WDL : subject->kinds;
    Result least = value->result > DRAW ? DRAW : LOSS;
    claim.count = board_moves(board, claim.moves);
    for (int i = 0; i < claim.count; i++)
        if (!move_value(values, board, claim.moves[i], kinds, least, &claim.values[i], fault))
            return false;
    for (int kind = 0; kind < TABLE_KINDS; kind++)
        if (kinds >> kind & 1 && !prove_kind(subject, sets, &claim, kind, fault))
            return false;
    return true;
}
