/* Nearly every position shows an idle move at once. So in a short draft offences are worked out
 * only for the words that are asked about. Any attack counts as a chase, until the last step. */
#include "gen/perpetual/delays.h"

#include "board/scene/steps.h"
#include "gen/perpetual/hunts.h"

/* Spare rows: the list of each offence, and for each aggression where this row's words have it. */
enum {
    LIST_ROWS,
    AGGRESSION_ROWS = LIST_ROWS + OFFENCE_KINDS,
    CLOSED_ROW = AGGRESSION_ROWS + 2,
    TARGETS_ROW
};

/* With a draft of more than one word in so many, the whole row is asked about at once. */
enum { LONG_DRAFT = 6 };

typedef enum { CHECKS, ATTACKS } Aggression;

typedef struct {
    Lookahead ahead;
    const Bitboard *delaying;
    Bitboard proven;            /* the lanes of the word in hand that are known to be delaying */
    uint8_t known[MAX_COLUMNS]; /* a bit for each aggression that the spare rows have */
} Sorting;

/* Where the loser checks, or attacks, in a word of the row. Each is asked about again and again. */
INLINE Bitboard ask(Sorting *job, uint32_t column, Aggression aggression) {
    const Lookahead *ahead = &job->ahead;
    Bitboard *lanes = &ahead->worker->spare_rows[AGGRESSION_ROWS + aggression][column];
    if (!(job->known[column] >> aggression & 1)) {
        job->known[column] |= (uint8_t)(1 << aggression);
        Scene scene;
        grid_scene(ahead->grid, ahead->row, column, &scene);
        *lanes = aggression == CHECKS ? scene_checks(&scene, opponent(ahead->mover))
                                      : scene_attacks(&scene, ahead->mover);
    }
    return *lanes;
}

/* Each of the next three takes out of by[offence] the lanes that have a move to an open position
 * which is not that offence. */

INLINE void weigh_move(Sorting *job, uint32_t column, Bitboard open, Bitboard by[OFFENCE_KINDS]) {
    if (!bitboard_any(open & (by[BY_CHECK] | by[BY_CHASE])))
        return;
    Bitboard checks = ask(job, column, CHECKS);
    by[BY_CHECK] &= ~open | checks;
    by[BY_CHASE] &= ~(open & checks);
    Bitboard doubtful = open & by[BY_CHASE] & ~job->proven;
    if (bitboard_any(doubtful))
        by[BY_CHASE] &= ~doubtful | ask(job, column, ATTACKS);
}

static void weigh_lane_moves(Sorting *job, uint32_t column, Bitboard by[OFFENCE_KINDS]) {
    const Lookahead *ahead = &job->ahead;
    Bitboard empty = ALL_POINTS & ~(ahead->occupied | ahead->grid->column_pieces[column]);
    Bitboard open = empty & ~ahead->own_row[column];
    if (!bitboard_any(open))
        return;
    Bitboard checks = ask(job, column, CHECKS);
    Bitboard not_checking = quiet_sources(ahead->lane, open & ~checks, empty);
    by[BY_CHECK] &= ~not_checking;
    if (bitboard_any(by[BY_CHASE] & not_checking & ~job->proven))
        checks |= ~ask(job, column, ATTACKS);
    by[BY_CHASE] &= ~quiet_sources(ahead->lane, open & checks, empty);
}

static void weigh_moves_within_row(Sorting *job, uint32_t column, Bitboard by[OFFENCE_KINDS]) {
    const Lookahead *ahead = &job->ahead;
    const Grid *grid = ahead->grid;
    if (ahead->lane != NO_PIECE)
        weigh_lane_moves(job, column, by);
    FOR_MOVES (move, &grid->columns, ahead->mover, column) {
        if (!bitboard_any(by[BY_CHECK] | by[BY_CHASE]))
            return;
        Bitboard shut = blocked_lanes(geometry.paths[move->path], ahead->occupied) |
                        ahead->own_row[move->target.place];
        weigh_move(job, move->target.place, ~shut, by);
    }
}

/* ---- The moves within the row, for all words of the draft ---- */

static Bitboard *list_of(Worker *worker, int offence) {
    return worker->spare_rows[LIST_ROWS + offence];
}

static void sift_word_by_word(Sorting *job, WordList draft, const bool sought[OFFENCE_KINDS],
                              uint32_t counts[OFFENCE_KINDS]) {
    memset(job->known, 0, job->ahead.grid->columns.size);
    for (uint32_t i = 0; i < draft.count; i++) {
        uint32_t column = listed_column(draft.words[i]);
        Bitboard by[OFFENCE_KINDS];
        for (int offence = 0; offence < OFFENCE_KINDS; offence++)
            by[offence] = sought[offence] ? listed_lanes(draft.words[i]) : NO_POINTS;
        job->proven = job->delaying[column];
        weigh_moves_within_row(job, column, by);
        for (int offence = 0; offence < OFFENCE_KINDS; offence++) {
            list_of(job->ahead.worker, offence)[counts[offence]] = listed_word(column, by[offence]);
            counts[offence] += bitboard_any(by[offence]);
        }
    }
}

/* It is the plain iteration's test, where the positions after an offence count as won. */
static void sift_whole_row(Sorting *job, WordList draft, const bool sought[OFFENCE_KINDS],
                           uint32_t counts[OFFENCE_KINDS]) {
    const Lookahead *ahead = &job->ahead;
    const Grid *grid = ahead->grid;
    Worker *worker = ahead->worker;
    Bitboard *checks = worker->spare_rows[AGGRESSION_ROWS + CHECKS];
    Bitboard *attacks = worker->spare_rows[AGGRESSION_ROWS + ATTACKS];
    Bitboard *closed = worker->spare_rows[CLOSED_ROW];
    worker->kernels->find_checks(grid, ahead->row, opponent(ahead->mover), NO_SLOT,
                                 grid->all_columns, checks);
    if (sought[BY_CHASE])
        worker->kernels->find_attacks(grid, ahead->row, ahead->mover, grid->all_columns, attacks);
    for (int offence = 0; offence < OFFENCE_KINDS; offence++) {
        if (!sought[offence])
            continue;
        for (uint32_t column = 0, width = grid->columns.size; column < width; column++)
            closed[column] =
                ahead->own_row[column] |
                (offence == BY_CHECK ? checks[column] : attacks[column] & ~checks[column]);
        Bitboard *words =
            memcpy(list_of(worker, offence), draft.words, draft.count * sizeof *words);
        counts[offence] = worker->kernels->sift_within_row(grid, ahead->mover, ahead->row, closed,
                                                           words, draft.count);
    }
}

/* ---- The moves to other rows, for the words that are left ---- */

/* Lists the columns in which some of the words have that move to an open position. */
static WordList list_open_targets(const Lookahead *ahead, const AxisMove *move, WordList list,
                                  const Bitboard *won) {
    Bitboard *targets = ahead->worker->spare_rows[TARGETS_ROW];
    for (uint32_t i = 0; i < list.count; i++) {
        uint32_t column = column_in(ahead->grid, move->target, listed_column(list.words[i]));
        targets[i] = listed_word(column, word_from(move->target, listed_lanes(list.words[i])) &
                                             ~won[column]);
        ahead->worker->spare_rows[CLOSED_ROW][column] = won[column];
    }
    return (WordList){targets, ahead->worker->kernels->drop_empty_words(targets, list.count)};
}

static uint32_t sift_by_row_move(const Lookahead *ahead, const AxisMove *move, OffenceKind offence,
                                 Bitboard *words, uint32_t count) {
    const Grid *grid = ahead->grid;
    Worker *worker = ahead->worker;
    uint32_t row = move->target.place;
    WordList targets = list_open_targets(ahead, move, (WordList){words, count},
                                         planes_view(ahead->planes, worker, WON_PLANE, row));
    if (targets.count == 0)
        return count;
    Bitboard *checks = worker->spare_rows[AGGRESSION_ROWS + CHECKS];
    Bitboard *attacks = worker->spare_rows[AGGRESSION_ROWS + ATTACKS];
    Bitboard *closed = worker->spare_rows[CLOSED_ROW];
    worker->kernels->find_checks(grid, row, opponent(ahead->mover), NO_SLOT, targets, checks);
    if (offence == BY_CHASE)
        worker->kernels->find_attacks(grid, row, ahead->mover, targets, attacks);
    for (uint32_t i = 0; i < targets.count; i++)
        closed[listed_column(targets.words[i])] |=
            offence == BY_CHECK ? checks[i] : attacks[i] & ~checks[i];
    return worker->kernels->sift_by_row_move(grid, *move, closed, words, count);
}

static WordList sift_by_row_moves(const Lookahead *ahead, OffenceKind offence, uint32_t count) {
    Bitboard *words = list_of(ahead->worker, offence);
    RowMoves moves;
    begin_row_moves(&moves, ahead);
    for (const AxisMove *move; count > 0 && (move = next_row_move(&moves));)
        count = sift_by_row_move(ahead, move, offence, words, count);
    return (WordList){words, count};
}

/* No move is both a check and a chase, so a lane that is in both lists has no move left, and needs
 * no prey. */
static WordList keep_chases(const Sorting *job, const WordList lists[OFFENCE_KINDS]) {
    const Bitboard *checks = lists[BY_CHECK].words;
    const Bitboard *end = checks + lists[BY_CHECK].count;
    Bitboard *words = list_of(job->ahead.worker, BY_CHASE);
    Worker *worker = job->ahead.worker;
    Bitboard *checked = worker->spare_rows[AGGRESSION_ROWS + CHECKS];
    if (lists[BY_CHASE].count > 0)
        worker->kernels->find_checks(job->ahead.grid, job->ahead.row, job->ahead.mover, NO_SLOT,
                                     lists[BY_CHASE], checked);
    for (uint32_t i = 0; i < lists[BY_CHASE].count; i++) {
        uint32_t column = listed_column(words[i]);
        while (checks < end && listed_column(*checks) < column)
            checks++;
        Bitboard doubtful = listed_lanes(words[i]) & ~job->delaying[column] & ~checked[i];
        if (checks < end && listed_column(*checks) == column)
            doubtful &= ~*checks;
        if (bitboard_any(doubtful))
            words[i] &= ~doubtful | with_one_prey(&job->ahead, column, doubtful);
    }
    return (WordList){words,
                      job->ahead.worker->kernels->drop_empty_words(words, lists[BY_CHASE].count)};
}

void sort_by_offence(const Analysis *analysis, Worker *worker, uint32_t row,
                     const bool sought[OFFENCE_KINDS], WordList lists[OFFENCE_KINDS]) {
    WordList draft = worker_finish_draft(worker);
    Sorting job;
    job.ahead = look_ahead(&analysis->planes, worker, analysis->loser, row);
    job.delaying = planes_own(&analysis->planes, worker, DELAYING_PLANE, row);
    uint32_t counts[OFFENCE_KINDS] = {0};
    if (draft.count > analysis->width / LONG_DRAFT)
        sift_whole_row(&job, draft, sought, counts);
    else
        sift_word_by_word(&job, draft, sought, counts);
    for (int offence = 0; offence < OFFENCE_KINDS; offence++)
        lists[offence] = sift_by_row_moves(&job.ahead, (OffenceKind)offence, counts[offence]);
    lists[BY_CHASE] = keep_chases(&job, lists);
}
