#include "study/theory/survey.h"

#include "study/theory/formation.h"
#include "study/theory/shortlist.h"
#include "study/theory/words.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Of the placements that the average formation meets. docs/theory.md says how it was chosen. */
static const double FAIR_SHARE = 0.5;

/* A formation that attacks the soldier is calm only while another piece guards that, as a rook does
 * from a fifth of the board. Such rarity is the defence at work. */
enum { TIED_SOLDIER_WEIGHT = 5 };

/* Threads would fight over the cache lines of a short list of counts, so each has a copy. */
enum { MAX_COPIED_CELLS = 1 << 16, CACHE_LINE = 64 };

typedef struct {
    atomic_uint_fast64_t placements, held;
} FormationCell;

typedef struct {
    uint64_t by_row[SOLDIER_RANKS][RESULT_PLACES];
    char gap[CACHE_LINE];
} ResultCounts;

/* A row is a rank of the rearmost soldier. Without a soldier there is one row, of one file. A pass
 * counts as many rows as the memory allows. */
typedef struct {
    const Inquiry *inquiry;
    uint64_t formations;
    int rows, files;
    int first_row, pass_rows;
    int copies;
    uint64_t size;         /* of one copy */
    FormationCell *cells;  /* [copy][row - first_row][file][formation] */
    ResultCounts *results; /* by thread */
    Defence *of_point, *of_row;
} FormationTally;

static void add(const FormationTally *tally, int thread, const ResultWord *word, int row, int file,
                Bitboard lanes) {
    if (row < tally->first_row || row >= tally->first_row + tally->pass_rows)
        return;
    uint64_t placements = 0;
    uint64_t held = 0;
    for (int result = 0; result < RESULT_PLACES; result++) {
        if (!bitboard_any(word->results[result] & lanes))
            continue;
        uint64_t count = (uint64_t)bitboard_count(word->results[result] & lanes);
        tally->results[thread].by_row[row][result] += count;
        placements += count;
        held += result >= DRAWN ? count : 0;
    }
    uint64_t point = (uint64_t)(row - tally->first_row) * tally->files + file;
    FormationCell *cell = &tally->cells[(tally->copies > 1 ? thread * tally->size : 0) +
                                        point * tally->formations + word->formation];
    atomic_fetch_add_explicit(&cell->placements, placements, memory_order_relaxed);
    if (held > 0)
        atomic_fetch_add_explicit(&cell->held, held, memory_order_relaxed);
}

/* Of two soldiers, the one with less is followed: the rearmost, and then the more central. */
static int soldier_order(Side side, Point point) {
    return rank_of(point_seen_by(side, point)) * 2 * FILES + 2 * abs(file_of(point) - FILES / 2) +
           (file_of(point) > FILES / 2);
}

static void add_at(const FormationTally *tally, int thread, const ResultWord *word, Point soldier,
                   Bitboard lanes) {
    int rank = rank_of(point_seen_by(tally->inquiry->attacker, soldier));
    add(tally, thread, word, rank - FIRST_SOLDIER_RANK, file_of(soldier), lanes);
}

static bool count_word(void *context, int thread, const ResultWord *word, Fault *fault) {
    (void)fault;
    const FormationTally *tally = context;
    if (tally->rows == 1) {
        add(tally, thread, word, 0, 0, ALL_POINTS);
        return true;
    }
    /* A side's soldiers have its last slots, and a lane among them the first of those. */
    const Scene *scene = &word->scene;
    Side side = tally->inquiry->attacker;
    int end = scene->cast->first[side + 1];
    int first = end - tally->inquiry->material.count[side][SOLDIER];
    Point rearmost = NOWHERE;
    int least = 2 * POINTS;
    for (int slot = first + (scene->lane == first); slot < end; slot++)
        if (soldier_order(side, scene->at[slot]) < least) {
            rearmost = scene->at[slot];
            least = soldier_order(side, rearmost);
        }
    Bitboard lanes = word_wins(word) | word_holds(word);
    for (Bitboard left = bitboard_distinct(lanes); scene->lane == first && bitboard_any(left);) {
        Point lane = bitboard_pop(&left);
        if (soldier_order(side, lane) < least) {
            add_at(tally, thread, word, lane, geometry.point[lane]);
            lanes &= ~geometry.point[lane];
        }
    }
    if (bitboard_any(lanes))
        add_at(tally, thread, word, rearmost, lanes);
    return true;
}

Board defence_board(const Inquiry *inquiry, const Defence *defence) {
    Formations formations = formations_of(&inquiry->material, opponent(inquiry->attacker));
    return formation_board(&formations, defence->formation);
}

bool defence_is_firmer(const Inquiry *inquiry, const Defence *a, const Defence *b) {
    if (defence_share(a) != defence_share(b))
        return defence_share(a) > defence_share(b);
    if (a->placements != b->placements)
        return a->placements > b->placements;
    Board boards[] = {defence_board(inquiry, a), defence_board(inquiry, b)};
    int order = board_disorder(&boards[0]) - board_disorder(&boards[1]);
    return order != 0 ? order < 0 : a->formation < b->formation;
}

/* Fills in all that follows from the defences. */
static void summarise(const FormationTally *tally, const Defence *defences, Summary *summary) {
    for (uint64_t i = 0; i < tally->formations; i++) {
        summary->positions += defences[i].placements;
        summary->formations += defences[i].placements > 0;
    }
    summary->fair_weight =
        (uint64_t)ceil(FAIR_SHARE * share_of(summary->positions, summary->formations));
    summary->has_soldier = tally->rows > 1;
    summary->only_strays = true;
    for (uint64_t i = 0; i < tally->formations; i++)
        if (!defences[i].strays && defence_counts(summary, &defences[i]))
            summary->only_strays = false;
    for (uint64_t i = 0; i < tally->formations; i++) {
        const Defence *defence = &defences[i];
        summary->fortresses += defence_is_fortress(summary, defence);
        if (defence_counts(summary, defence) &&
            (summary->best.placements == 0 ||
             defence_is_firmer(tally->inquiry, defence, &summary->best)))
            summary->best = *defence;
    }
}

static void clear_defences(const FormationTally *tally, Defence *defences) {
    for (uint64_t i = 0; i < tally->formations; i++)
        defences[i] = (Defence){.formation = i};
}

static Defence defence_at(const FormationTally *tally, int row, int file, uint64_t formation) {
    uint64_t point = (uint64_t)(row - tally->first_row) * tally->files + file;
    Defence defence = {.formation = formation};
    for (int copy = 0; copy < tally->copies; copy++) {
        const FormationCell *cell =
            &tally->cells[copy * tally->size + point * tally->formations + formation];
        defence.placements += cell->placements;
        defence.held += cell->held;
    }
    defence.weight = defence.placements;
    return defence;
}

static bool attacks_soldier(const Inquiry *inquiry, const Defence *defence, Point soldier) {
    Side defender = opponent(inquiry->attacker);
    Board board = defence_board(inquiry, defence);
    board_put(&board, piece_of(inquiry->attacker, SOLDIER), soldier);
    for (int slot = 0; slot < board.count[defender]; slot++)
        if (board_reaches(&board, (Move){board.points[defender][slot], soldier}))
            return true;
    return false;
}

/* Such a piece is calm only while the king keeps away from it, so it is never put to the test. */
static bool strays(const Inquiry *inquiry, const Defence *defence) {
    Side defender = opponent(inquiry->attacker);
    Board board = defence_board(inquiry, defence);
    for (int slot = 0; slot < board.count[defender]; slot++) {
        Point point = board.points[defender][slot];
        Kind kind = piece_kind(board.at[point]);
        if (is_attacker(kind) && kind != SOLDIER &&
            piece_fits(piece_of(inquiry->attacker, KING), point))
            return true;
    }
    return false;
}

static void defence_add(Defence *sum, const Defence *part) {
    sum->placements += part->placements;
    sum->held += part->held;
    sum->weight += part->weight;
    sum->strays |= part->strays;
}

/* Of equally firm replies, the one for the file before is easier to learn. */
static Defence choose_reply(const FormationTally *tally, const Summary *point,
                            const Defence *previous) {
    const Defence *same = previous ? &tally->of_point[previous->formation] : &point->best;
    return defence_counts(point, same) && defence_share(same) == defence_share(&point->best)
               ? *same
               : point->best;
}

static void summarise_row(const FormationTally *tally, int row, FormationSurvey *survey) {
    Summary *summary = &survey->by_soldier[row];
    double held = 0;
    const Defence *previous = NULL;
    clear_defences(tally, tally->of_row);
    for (int file = 0; file < FILES; file++) {
        Point soldier = point_at(file, soldier_board_rank(tally->inquiry, row));
        for (uint64_t i = 0; i < tally->formations; i++) {
            Defence *defence = &tally->of_point[i];
            *defence = defence_at(tally, row, file, i);
            if (defence->placements > 0 && attacks_soldier(tally->inquiry, defence, soldier))
                defence->weight *= TIED_SOLDIER_WEIGHT;
            defence->strays = survey->defences[i].strays;
            defence_add(&tally->of_row[i], defence);
            defence_add(&survey->defences[i], defence);
        }
        Summary point = {0};
        summarise(tally, tally->of_point, &point);
        survey->replies[soldier] = choose_reply(tally, &point, previous);
        previous = point.positions > 0 ? &survey->replies[soldier] : previous;
        held += defence_share(&point.best) * (double)point.positions;
    }
    summarise(tally, tally->of_row, summary);
    summary->following_share = summary->positions > 0 ? held / (double)summary->positions : 0;
}

static bool count_pass(FormationTally *tally, FormationSurvey *survey, Fault *fault) {
    Inquiry inquiry = *tally->inquiry;
    int end = tally->first_row + tally->pass_rows;
    end = end < tally->rows ? end : tally->rows;
    if (tally->pass_rows < tally->rows) {
        Condition *some = &inquiry.filter.conditions[inquiry.filter.count++];
        *some = (Condition){.piece = piece_of(inquiry.attacker, SOLDIER), .least = 1};
        for (int point = tally->first_row * FILES; point < end * FILES; point++)
            some->points[point_at(point % FILES, soldier_board_rank(&inquiry, point / FILES))] =
                true;
    }
    if (tally->first_row > 0)
        memset(tally->cells, 0, tally->size * tally->copies * sizeof(FormationCell));
    if (!scan_words(&inquiry, STAGE_COUNTING, count_word, tally, fault))
        return false;
    for (int row = tally->first_row; tally->rows > 1 && row < end; row++)
        summarise_row(tally, row, survey);
    for (uint64_t i = 0; tally->rows == 1 && i < tally->formations; i++) {
        Defence counted = defence_at(tally, 0, 0, i);
        defence_add(&survey->defences[i], &counted);
    }
    return true;
}

static void summarise_whole(const FormationTally *tally, FormationSurvey *survey) {
    Summary *whole = &survey->whole;
    summarise(tally, survey->defences, whole);
    double held = 0;
    for (int row = 0; row < tally->rows; row++) {
        Summary *part = &survey->by_soldier[row];
        held += part->following_share * (double)part->positions;
        for (int thread = 0; thread < tally->inquiry->threads; thread++)
            for (int result = 0; result < RESULT_PLACES; result++) {
                uint64_t count = tally->results[thread].by_row[row][result];
                whole->results[result] += count;
                part->results[result] += tally->rows > 1 ? count : 0;
            }
    }
    whole->following_share = whole->positions > 0 ? held / (double)whole->positions : 0;
}

static bool fit_memory(FormationTally *tally, Fault *fault) {
    const Inquiry *inquiry = tally->inquiry;
    uint64_t lists = (tally->rows > 1 ? 3 : 1) * tally->formations * sizeof(Defence);
    uint64_t row = tally->files * tally->formations * sizeof(FormationCell);
    uint64_t memory = inquiry->memory > 0 ? inquiry->memory : UINT64_MAX;
    if (lists + row > memory)
        return FAIL(fault, FAULT_MEMORY,
                    "counting the defender's %" PRIu64 " formations needs %" PRIu64
                    " MiB more memory than is allowed",
                    tally->formations, ((lists + row - memory - 1) >> 20) + 1);
    uint64_t rows = (memory - lists) / row;
    tally->pass_rows = rows < (uint64_t)tally->rows ? (int)rows : tally->rows;
    tally->size = tally->formations * tally->files * tally->pass_rows;
    bool copied =
        tally->size <= MAX_COPIED_CELLS && rows / inquiry->threads >= (uint64_t)tally->rows;
    tally->copies = copied ? inquiry->threads : 1;
    return true;
}

bool survey_take(const Inquiry *inquiry, FormationSurvey *survey, Fault *fault) {
    bool soldiers = inquiry->material.count[inquiry->attacker][SOLDIER] > 0;
    FormationTally tally = {
        .inquiry = inquiry,
        .formations = formations_of(&inquiry->material, opponent(inquiry->attacker)).size,
        .rows = soldiers ? SOLDIER_RANKS : 1,
        .files = soldiers ? FILES : 1,
    };
    if (!fit_memory(&tally, fault))
        return false;
    tally.cells = calloc(tally.size * tally.copies, sizeof(FormationCell));
    tally.results = calloc(inquiry->threads, sizeof(ResultCounts));
    tally.of_point = calloc(soldiers ? tally.formations : 1, sizeof(Defence));
    tally.of_row = calloc(soldiers ? tally.formations : 1, sizeof(Defence));
    *survey = (FormationSurvey){.defences = calloc(tally.formations, sizeof(Defence)),
                                .defence_count = tally.formations};

    bool ok =
        (tally.cells && tally.results && tally.of_point && tally.of_row && survey->defences) ||
        FAIL_MEMORY(fault);
    if (ok)
        clear_defences(&tally, survey->defences);
    for (uint64_t i = 0; ok && i < tally.formations; i++)
        survey->defences[i].strays = strays(inquiry, &survey->defences[i]);
    for (; ok && tally.first_row < tally.rows; tally.first_row += tally.pass_rows)
        ok = count_pass(&tally, survey, fault);
    if (ok)
        summarise_whole(&tally, survey);
    else
        free(survey->defences);
    free(tally.cells);
    free(tally.results);
    free(tally.of_point);
    free(tally.of_row);
    return ok;
}
