#include "study/review/review.h"

#include "board/offence.h"
#include "platform/amounts.h"
#include "study/ending.h"
#include "study/results.h"

#include <stdlib.h>

typedef struct {
    Tables *tables;
    Rules rules;
    const Record *record;
    Review *review;
    int mistake_room, line_end_room; /* for side lines */
    bool contradicted;
} Reviewing;

/* A side line's finding is shown with all its moves, so a small file could ask for gigabytes. */
enum { ROOM_IN_PLIES = 500000, PLIES_PER_FINDING = 50 };

static bool has_room(const Reviewing *task, const RecordNode *node, int *room) {
    if (node->depth == 0)
        return true;
    if (*room <= 0) {
        task->review->unlisted++;
        return false;
    }
    *room -= node->ply + PLIES_PER_FINDING;
    return true;
}

static bool is_covered(const Tables *tables, const Board *board) {
    return tables_board_kinds(tables, board) & (1U << TABLE_WDL);
}

static bool look_up_nodes(const Reviewing *task, Fault *fault) {
    const RecordNode *nodes = task->record->nodes;
    for (int node = ROOT; node < task->record->node_count; node++) {
        const Board *board = &nodes[node].board;
        Result result;
        if (!is_covered(task->tables, board))
            continue;
        if (!tables_result(task->tables, board, &result, fault))
            return false;
        task->review->verdicts[node] =
            verdict_of(result_under(task->rules, result), board->to_move);
    }
    return true;
}

static void note_missing(Review *review, int node, const Material *material) {
    if (review->missing_at == NO_NODE) {
        review->missing_at = node;
        review->missing = material_stored(material);
    }
}

/* Distances and rankings may need the tables below, which a result does not. */
static bool excuse_missing(const Reviewing *task, int node, const Fault *fault) {
    Material material;
    if (!fault_missing_table(fault, &material))
        return false;
    note_missing(task->review, node, &material);
    return true;
}

static bool look_up_value(const Reviewing *task, int node, Value *value, Fault *fault) {
    const Board *board = &task->record->nodes[node].board;
    if (task->review->verdicts[node] == VERDICT_NONE)
        return true;
    if (!tables_value(task->tables, board, ALL_KINDS, value, fault) &&
        !(excuse_missing(task, node, fault) && tables_value(task->tables, board, 0, value, fault)))
        return false;
    *value = value_under(task->rules, *value);
    return true;
}

static bool find_right_moves(const Reviewing *task, int parent, Mistake *mistake, Fault *fault) {
    const Board *board = &task->record->nodes[parent].board;
    Game game;
    game_start(&game, board);
    Ranking ranking;
    bool ranked = tables_rank(task->tables, &game, task->rules, TABLE_DTM, true, &ranking, fault);
    game_free(&game);
    if (!ranked)
        return excuse_missing(task, parent, fault);
    for (int i = 0; i < ranking.count; i++)
        if (verdict_of(ranking.moves[i].value.result, board->to_move) == mistake->before)
            mistake->right[mistake->right_count++] = ranking.moves[i].move;
    return true;
}

static bool judge_move(Reviewing *task, int index, Fault *fault) {
    Review *review = task->review;
    const RecordNode *node = &task->record->nodes[index];
    Verdict before = review->verdicts[node->parent];
    Verdict after = review->verdicts[index];
    if (before == after || before == VERDICT_NONE || after == VERDICT_NONE)
        return true;
    bool vouched_for = node->mark == MARK_BEST || (node->depth == 0 && node->mark == MARK_NONE);
    task->contradicted |= vouched_for;
    if (!has_room(task, node, &task->mistake_room))
        return true;
    if (!MAKE_ROOM(review->mistakes, review->mistake_count))
        return FAIL_MEMORY(fault);
    Mistake *mistake = &review->mistakes[review->mistake_count++];
    *mistake = (Mistake){index, before, after, .contradicts = vouched_for};
    return find_right_moves(task, node->parent, mistake, fault);
}

static Verdict verdict_of_ruling(Ruling ruling) {
    if (ruling == CYCLE_DRAWN)
        return VERDICT_DRAW;
    return ruling == CYCLE_RED_LOSES ? VERDICT_BLACK_WINS : VERDICT_RED_WINS;
}

/* The ruling on the last two rounds, if a line ends where it has stood before. A single round ends
 * no game, and winning lines often make one, so it is judged only if the claim rests on it. */
static Verdict repetition_ruling(const Record *record, int last, Rules rules, Verdict claim) {
    const RecordNode *nodes = record->nodes;
    const Board *board = &nodes[last].board;
    int pieces = board->count[RED] + board->count[BLACK];
    int first = NO_NODE;
    int rounds = 0;
    for (int node = nodes[last].parent; node != NO_NODE && rounds < 2; node = nodes[node].parent) {
        const Board *earlier = &nodes[node].board;
        if (earlier->count[RED] + earlier->count[BLACK] != pieces)
            break;
        if (board_equals(earlier, board)) {
            first = node;
            rounds++;
        }
    }
    if (first == NO_NODE)
        return VERDICT_NONE;
    Move moves[MAX_GAME_PLIES];
    int from = nodes[first].ply;
    int count = record_path(record, last, moves) - from;
    Ruling ruling = rules == RULES_SIMPLE
                        ? CYCLE_DRAWN
                        : judge_cycle(&nodes[first].board, moves + from, (size_t)count);
    Verdict verdict = verdict_of_ruling(ruling);
    return rounds > 1 || claim == VERDICT_DRAW || claim == verdict ? verdict : VERDICT_NONE;
}

static bool main_line_admits_mistake(const Record *record) {
    for (int node = record->last; node != ROOT; node = record->nodes[node].parent)
        if (record->nodes[node].mark == MARK_MISTAKE)
            return true;
    return false;
}

/* A side line has not earned its claim if it throws that result away and gets it back, and the book
 * sees neither mistake. Returns the move that gives it back, or NO_NODE. */
static int unseen_gift(const Reviewing *task, int last, Verdict claim) {
    const RecordNode *nodes = task->record->nodes;
    const Verdict *verdicts = task->review->verdicts;
    int gift = NO_NODE;
    for (int node = last; nodes[node].depth == nodes[last].depth; node = nodes[node].parent) {
        Verdict before = verdicts[nodes[node].parent];
        if (before == verdicts[node] || before == VERDICT_NONE || verdicts[node] == VERDICT_NONE)
            continue;
        if (nodes[node].mark == MARK_MISTAKE)
            gift = NO_NODE;
        else if (verdicts[node] == claim)
            gift = node;
        else if (before == claim && gift != NO_NODE)
            return gift;
    }
    return NO_NODE;
}

static bool judge_line_end(Reviewing *task, int node, Fault *fault) {
    const Record *record = task->record;
    Review *review = task->review;
    Verdict in_tables = review->verdicts[node];
    Verdict claim = record->nodes[node].claim;
    bool inherits = claim == VERDICT_NONE && node == record->last;
    Verdict ruling =
        repetition_ruling(record, node, task->rules, inherits ? record->verdict : claim);
    bool repeats = ruling != VERDICT_NONE;
    LineFlaw end = {node, claim, repeats ? ruling : in_tables, repeats, false, NO_NODE};
    bool binding = true;
    Verdict due = end.claimed;
    if (node == record->last) {
        review->outcome = end.reached;
        binding = record_is_set_up(record); /* players resign, agree draws and lose on time */
        if (repeats && due == VERDICT_NONE && binding && !main_line_admits_mistake(record)) {
            end.claimed = record->verdict;
            due = record->verdict != VERDICT_NONE ? record->verdict : in_tables;
        }
    } else {
        review->unchecked_lines += end.reached == VERDICT_NONE;
        if (due != VERDICT_NONE && due == end.reached && !repeats)
            end.gift = unseen_gift(task, node, due);
    }
    bool falls_short = end.gift != NO_NODE ||
                       (due != VERDICT_NONE && end.reached != VERDICT_NONE && due != end.reached);
    if (!falls_short && (in_tables == VERDICT_NONE || in_tables == end.reached))
        return true;
    end.contradicts = falls_short && binding;
    task->contradicted |= end.contradicts;
    if (!has_room(task, &record->nodes[node], &task->line_end_room))
        return true;
    if (!MAKE_ROOM(review->line_ends, review->line_end_count))
        return FAIL_MEMORY(fault);
    review->line_ends[review->line_end_count++] = end;
    return true;
}

static void note_missing_at(const Reviewing *task, int node) {
    Material material = material_of(&task->record->nodes[node].board);
    if (task->review->verdicts[node] == VERDICT_NONE)
        note_missing(task->review, node, &material);
}

/* A claim needs the table of its first position. Anything else is checked from where it enters the
 * tables, and needs at least that of its last. */
static void find_gaps(const Reviewing *task) {
    const Record *record = task->record;
    Review *review = task->review;
    for (int node = record->last; node != NO_NODE; node = record->nodes[node].parent)
        if (review->verdicts[node] != VERDICT_NONE)
            review->entry = node;
    if (record_is_set_up(record) && record->verdict != VERDICT_NONE)
        note_missing_at(task, ROOT);
    for (int node = review->entry; node != NO_NODE; node = record->nodes[node].child)
        note_missing_at(task, node);
    note_missing_at(task, record->last);
    for (int node = ROOT + 1; node < record->node_count; node++)
        if (review->verdicts[record->nodes[node].parent] != VERDICT_NONE)
            note_missing_at(task, node);
}

static Status status_of(const Reviewing *task) {
    const Record *record = task->record;
    const Review *review = task->review;
    if (review->wrong_verdict || task->contradicted)
        return STATUS_CONTRADICTED;
    if (review->missing_at != NO_NODE)
        return STATUS_NOT_COVERED;
    bool claims_nothing = record->node_count == 1 && record->verdict == VERDICT_NONE;
    return claims_nothing ? STATUS_NO_VERDICT : STATUS_CONFIRMED;
}

bool review_record(Tables *tables, Rules rules, const Record *record, Review *review,
                   Fault *fault) {
    *review = (Review){.missing_at = NO_NODE, .entry = NO_NODE};
    review->verdicts = calloc((size_t)record->node_count, sizeof *review->verdicts);
    if (!review->verdicts)
        return FAIL_MEMORY(fault);
    Reviewing task = {tables, rules, record, review, ROOM_IN_PLIES, ROOM_IN_PLIES, false};
    if (!look_up_nodes(&task, fault))
        return false;
    find_gaps(&task);
    if (!look_up_value(&task, ROOT, &review->first_value, fault) ||
        !look_up_value(&task, record->last, &review->last_value, fault))
        return false;

    Verdict first = review->verdicts[ROOT];
    review->wrong_verdict = record_is_set_up(record) && record->verdict != VERDICT_NONE &&
                            first != VERDICT_NONE && first != record->verdict;
    review->outcome = first;
    for (int node = ROOT + 1; node < record->node_count; node++)
        if (!judge_move(&task, node, fault) ||
            (record->nodes[node].child == NO_NODE && !judge_line_end(&task, node, fault)))
            return false;
    review->status = status_of(&task);
    return true;
}

const char *status_name(Status status) {
    static const char *const names[STATUSES] = {"confirmed", "contradicted", "no_verdict",
                                                "not_covered"};
    return names[status];
}

void review_free(Review *review) {
    free(review->verdicts);
    free(review->mistakes);
    free(review->line_ends);
    *review = (Review){0};
}
