#include "study/review/review.h"

#include "platform/amounts.h"
#include "study/ending.h"
#include "study/results.h"
#include "study/review/arbiters.h"
#include "study/review/outcomes.h"

#include <stdlib.h>

typedef struct {
    Tables *tables;
    Rules rules;
    const Record *record;
    Review *review;
    int mistake_room, line_end_room; /* for side lines */
    bool contradicted;
    bool *rests_on_rules; /* by node: it is a draw, or would be one if every repetition were */
} Reviewing;

/* Both are VERDICT_NONE for a line that does not end in a repetition, and `other` is where the
 * arbiters agree. */
typedef struct {
    Verdict ours, other;
} Rulings;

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
        task->rests_on_rules[node] = result_under(RULES_SIMPLE, result) == DRAW;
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
    Ranking ranking;
    bool ranked = game_at_node(task->record, parent, &game, fault) &&
                  tables_rank(task->tables, &game, task->rules, TABLE_DTM, true, &ranking, fault);
    game_free(&game);
    if (!ranked)
        return excuse_missing(task, parent, fault);
    for (int i = 0; i < ranking.count; i++)
        if (verdict_of(ranking.moves[i].outcome, board->to_move) == mistake->before)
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
    bool disputed = review->rulings_differ && node->depth == 0 &&
                    task->rests_on_rules[node->parent] && task->rests_on_rules[index];
    task->contradicted |= vouched_for && !disputed;
    if (!has_room(task, node, &task->mistake_room))
        return true;
    if (!MAKE_ROOM(review->mistakes, review->mistake_count))
        return FAIL_MEMORY(fault);
    Mistake *mistake = &review->mistakes[review->mistake_count++];
    *mistake = (Mistake){index, before, after, .contradicts = vouched_for && !disputed,
                         .disputed = disputed};
    return find_right_moves(task, node->parent, mistake, fault);
}

static Verdict verdict_of_ruling(Ruling ruling) {
    if (ruling == CYCLE_DRAWN)
        return VERDICT_DRAW;
    return ruling == CYCLE_RED_LOSES ? VERDICT_BLACK_WINS : VERDICT_RED_WINS;
}

/* The ruling on the last two rounds, if a line ends where it has stood before. A single round ends
 * no game, and winning lines often make one, so it is judged only if the claim rests on it. */
static Rulings repetition_rulings(const Record *record, int last, Rules rules) {
    const RecordNode *nodes = record->nodes;
    bool inherits = nodes[last].claim == VERDICT_NONE && last == record->last;
    Verdict claim = inherits ? record->verdict : nodes[last].claim;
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
        return (Rulings){0};
    Move moves[MAX_GAME_PLIES];
    int from = nodes[first].ply;
    int count = record_path(record, last, moves) - from;
    Verdict ours = VERDICT_DRAW;
    Verdict other = VERDICT_DRAW;
    if (rules != RULES_SIMPLE) {
        const Board *start = &nodes[first].board;
        ours = verdict_of_ruling(judge_cycle(start, moves + from, (size_t)count));
        other = verdict_of_ruling(judge_cycle_otherwise(start, moves + from, (size_t)count));
    }
    if (rounds == 1 && claim != VERDICT_DRAW && claim != ours && claim != other)
        return (Rulings){0};
    return (Rulings){ours, other == ours ? VERDICT_NONE : other};
}

/* A line that ends in a repetition is judged by the ruling on it, in judge_line_end. */
static bool find_outcomes(const Reviewing *task, Fault *fault) {
    const Record *record = task->record;
    Review *review = task->review;
    bool *exempt = calloc((size_t)record->node_count, sizeof *exempt);
    review->upsets = calloc((size_t)record->node_count, sizeof *review->upsets);
    bool ok = (exempt && review->upsets) || FAIL_MEMORY(fault);
    for (int node = ROOT; ok && node < record->node_count; node++)
        exempt[node] = record->nodes[node].child == NO_NODE &&
                       repetition_rulings(record, node, task->rules).ours != VERDICT_NONE;
    ok = ok && heed_repetitions_in(task->tables, task->rules, record, exempt, review->verdicts,
                                   review->upsets, fault);
    free(exempt);
    return ok;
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
    Rulings rulings = repetition_rulings(record, node, task->rules);
    bool repeats = rulings.ours != VERDICT_NONE;
    LineFlaw end = {.node = node,
                    .claimed = record->nodes[node].claim,
                    .reached = repeats ? rulings.ours : in_tables,
                    .repeats = repeats,
                    .gift = NO_NODE,
                    .other_ruling = rulings.other};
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
    bool disputed = rulings.other != VERDICT_NONE;
    if (!falls_short && !disputed && (in_tables == VERDICT_NONE || in_tables == end.reached))
        return true;
    end.contradicts = falls_short && binding && !disputed;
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
    if (review->wrong_verdict || review->wrong_mate || task->contradicted)
        return STATUS_CONTRADICTED;
    if (review->missing_at != NO_NODE)
        return STATUS_NOT_COVERED;
    bool claims_nothing = record->node_count == 1 && record->verdict == VERDICT_NONE;
    return claims_nothing ? STATUS_NO_VERDICT : STATUS_CONFIRMED;
}

/* A distance by rule is a lower bound on the mate, so it too can refute one. */
static void judge_mate(const Reviewing *task) {
    Review *review = task->review;
    int plies = review->first_value.dtm;
    Material material = material_of(&task->record->start);
    if (plies == NO_DISTANCE)
        note_missing(review, ROOT, &material);
    else
        review->wrong_mate = (plies + 1) / 2 > task->record->mate_in;
}

/* The tables' results by rule rest on our rulings, so they refute no claim that rests on another's.
 */
static void judge_verdict(const Reviewing *task) {
    const Record *record = task->record;
    Review *review = task->review;
    Verdict first = review->verdicts[ROOT];
    Rulings rulings = repetition_rulings(record, record->last, task->rules);
    review->rulings_differ = rulings.other != VERDICT_NONE;
    if (!record_is_set_up(record) || record->verdict == VERDICT_NONE || first == VERDICT_NONE)
        return;
    bool disputed = task->rests_on_rules[ROOT] && record->verdict == rulings.other;
    review->wrong_verdict = first != record->verdict && !disputed;
    if (first == record->verdict && record->mate_in > 0)
        judge_mate(task);
}

static bool judge_record(Reviewing *task, Fault *fault) {
    const Record *record = task->record;
    Review *review = task->review;
    if (!look_up_nodes(task, fault) || !find_outcomes(task, fault))
        return false;
    find_gaps(task);
    if (!look_up_value(task, ROOT, &review->first_value, fault) ||
        !look_up_value(task, record->last, &review->last_value, fault))
        return false;

    judge_verdict(task);
    review->outcome = review->verdicts[ROOT];
    for (int node = ROOT + 1; node < record->node_count; node++)
        if (!judge_move(task, node, fault) ||
            (record->nodes[node].child == NO_NODE && !judge_line_end(task, node, fault)))
            return false;
    review->status = status_of(task);
    return true;
}

bool review_record(Tables *tables, Rules rules, const Record *record, Review *review,
                   Fault *fault) {
    *review = (Review){.status = STATUS_PREFACE, .missing_at = NO_NODE, .entry = NO_NODE};
    if (record->is_preface)
        return true;
    size_t nodes = (size_t)record->node_count;
    review->verdicts = calloc(nodes, sizeof *review->verdicts);
    Reviewing task = {tables,        rules,         record, review,
                      ROOM_IN_PLIES, ROOM_IN_PLIES, false,  calloc(nodes, sizeof(bool))};
    bool ok = ((review->verdicts && task.rests_on_rules) || FAIL_MEMORY(fault)) &&
              judge_record(&task, fault);
    free(task.rests_on_rules);
    return ok;
}

const char *status_name(Status status) {
    static const char *const names[STATUSES] = {"confirmed", "contradicted", "no_verdict",
                                                "not_covered", "preface"};
    return names[status];
}

void review_free(Review *review) {
    free(review->verdicts);
    free(review->upsets);
    free(review->mistakes);
    free(review->line_ends);
    *review = (Review){0};
}
