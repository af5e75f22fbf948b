/* Step a of search.h: tells the loser's positions that can only delay from those with an idle way
 * out. Nearly every position shows an idle move at once, so offences are worked out only for the
 * words that are asked about, and chases only where the far cheaper attacks leave a doubt. */
#include "gen/perpetual/hunts.h"
#include "gen/perpetual/search.h"

enum { CORNERED = OFFENCE_KINDS }; /* as a third kind of seed */

/* Spare rows: the seeds of each kind, and for each aggression where this row's words have it. */
enum { SEED_ROWS, AGGRESSION_ROWS = SEED_ROWS + CORNERED + 1 };

typedef enum { CHECKS, ATTACKS } Aggression;

typedef struct {
    Lookahead ahead;
    Side loser;
    Worker *worker;
    uint8_t known[MAX_COLUMNS]; /* a bit for each aggression that the spare rows have */
} Sorting;

static Bitboard work_out(const Sorting *job, uint32_t row, uint32_t column, Aggression aggression) {
    Scene scene;
    grid_scene(job->ahead.grid, row, column, &scene);
    return aggression == CHECKS ? scene_checks(&scene, opponent(job->loser))
                                : scene_attacks(&scene, job->loser);
}

/* Where the loser checks, or attacks, in a word that one of its moves leads to. The words of the
 * own row are asked about again and again, so those are remembered. */
INLINE Bitboard ask(Sorting *job, Image row, uint32_t column, Aggression aggression) {
    column = column_in(job->ahead.grid, row, column);
    if (row.place != job->ahead.row)
        return word_from(row, work_out(job, row.place, column, aggression));
    Bitboard *lanes = &job->worker->spare_rows[AGGRESSION_ROWS + aggression][column];
    if (!(job->known[column] >> aggression & 1)) {
        job->known[column] |= (uint8_t)(1 << aggression);
        *lanes = work_out(job, row.place, column, aggression);
    }
    return word_from(row, *lanes);
}

/* Each of the next three takes out of by[offence] the lanes that have a move to an open position
 * which is not that offence. Any attack counts as a chase. */

INLINE void weigh_move(Sorting *job, Image row, uint32_t column, Bitboard open,
                       Bitboard by[OFFENCE_KINDS]) {
    if (!bitboard_any(open & (by[BY_CHECK] | by[BY_CHASE])))
        return;
    Bitboard checks = ask(job, row, column, CHECKS);
    by[BY_CHECK] &= ~open | checks;
    by[BY_CHASE] &= ~(open & checks);
    if (bitboard_any(open & by[BY_CHASE]))
        by[BY_CHASE] &= ~open | ask(job, row, column, ATTACKS);
}

static void weigh_lane_moves(Sorting *job, uint32_t column, Bitboard by[OFFENCE_KINDS]) {
    const Lookahead *ahead = &job->ahead;
    Image here = {ahead->row & NO_PLACE, false};
    Bitboard empty = ALL_POINTS & ~(ahead->occupied | ahead->grid->columns.places[column].occupied);
    Bitboard open = empty & ~ahead->own_row[column];
    if (!bitboard_any(open))
        return;
    Bitboard checks = ask(job, here, column, CHECKS);
    Bitboard not_checking = quiet_sources(ahead->lane, open & ~checks, empty);
    by[BY_CHECK] &= ~not_checking;
    if (bitboard_any(by[BY_CHASE] & not_checking))
        checks |= ~ask(job, here, column, ATTACKS);
    by[BY_CHASE] &= ~quiet_sources(ahead->lane, open & checks, empty);
}

static void weigh_moves(Sorting *job, uint32_t column, Bitboard by[OFFENCE_KINDS]) {
    const Lookahead *ahead = &job->ahead;
    if (ahead->lane != NO_PIECE)
        weigh_lane_moves(job, column, by);
    Image here = {ahead->row & NO_PLACE, false};
    const AxisMoves *moves = ahead->column_moves;
    for (size_t m = moves->first[column]; m < moves->first[column + 1]; m++) {
        if (!bitboard_any(by[BY_CHECK] | by[BY_CHASE]))
            return;
        AxisMove move = moves->moves[m];
        Bitboard shut = blocked_lanes(geometry.paths[move.path], ahead->occupied) |
                        ahead->own_row[move.target.place];
        weigh_move(job, here, move.target.place, ~shut, by);
    }
    for (const AxisMove *move = ahead->row_moves; move < ahead->row_moves_end; move++) {
        if (!bitboard_any(by[BY_CHECK] | by[BY_CHASE]))
            return;
        if (!row_move_is_clear(ahead, move, column))
            continue;
        Bitboard won = word_after(ahead, move->target, column);
        weigh_move(job, move->target, column, ~(won | geometry.paths[move->path]), by);
    }
}

/* No move is both a check and a chase, so a lane that is in both has no move left. */
static void sort_word(Sorting *job, uint32_t column, Bitboard lanes, const Bitboard *delaying,
                      Bitboard by[OFFENCE_KINDS]) {
    Bitboard known = delaying ? lanes & (delaying[BY_CHECK] | delaying[BY_CHASE]) : NO_POINTS;
    by[BY_CHECK] = by[BY_CHASE] = lanes & ~known;
    if (bitboard_any(lanes & ~known))
        weigh_moves(job, column, by);
    Bitboard doubtful = by[BY_CHASE] & ~by[BY_CHECK];
    if (bitboard_any(doubtful))
        by[BY_CHASE] &= by[BY_CHECK] | with_one_prey(&job->ahead, job->loser, column, doubtful);
    if (delaying && bitboard_any(known)) {
        Bitboard lost = with_all_moves_into(&job->ahead, column, known);
        for (int offence = 0; offence < OFFENCE_KINDS; offence++)
            by[offence] |= lost | (known & delaying[offence]);
    }
}

void search_add_seeds(SetSearch *search, Worker *worker, uint32_t row) {
    const Analysis *analysis = search->analysis;
    WordList list = worker_finish_draft(worker);
    uint32_t counts[CORNERED + 1] = {0};
    Sorting job;
    if (list.count > 0) {
        job.ahead = look_ahead(analysis->grid, analysis->loser, row, &analysis->won);
        job.loser = analysis->loser;
        job.worker = worker;
        memset(job.known, 0, analysis->width);
    }
    for (uint32_t i = 0; i < list.count; i++) {
        uint32_t column = listed_column(list.words[i]);
        Bitboard *delaying = sparse_find(&search->delaying, row, column);
        Bitboard by[CORNERED + 1];
        sort_word(&job, column, listed_lanes(list.words[i]), delaying, by);
        by[CORNERED] = by[BY_CHECK] & by[BY_CHASE];
        if (!delaying && bitboard_any(by[BY_CHECK] ^ by[BY_CHASE]))
            delaying = sparse_reach(&search->delaying, worker, row, column);
        for (int offence = 0; offence < OFFENCE_KINDS; offence++) {
            by[offence] &= ~by[CORNERED];
            if (delaying)
                delaying[offence] = (delaying[offence] | by[offence]) & ~by[CORNERED];
        }
        for (int kind = 0; kind <= CORNERED; kind++) {
            worker->spare_rows[SEED_ROWS + kind][counts[kind]] = listed_word(column, by[kind]);
            counts[kind] += bitboard_any(by[kind]);
        }
    }
    for (int kind = 0; kind <= CORNERED; kind++)
        frontier_put(kind == CORNERED ? &search->cornered : &search->seeds[kind], worker, row,
                     (WordList){worker->spare_rows[SEED_ROWS + kind], counts[kind]});
}
