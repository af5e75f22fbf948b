#include "gen/input/choice.h"

#include "platform/memory.h"

#include <stdlib.h>

/* Spare rows. The caller may have the legal positions in a later one. */
enum { OPEN_ROW, BY_RULE_ROW, CHOSEN_ROW };

bool choice_init(CaptureChoice *choice, const Grid *grid, Key key_limit) {
    *choice = (CaptureChoice){.grid = grid};
    enum { MODELS = 3 };
    Model *models[MODELS] = {&choice->legal, &choice->losable, &choice->wins};
    Bitboard *words = memory_aligned(64, (KEY_ROWS + MODELS) * grid->stride * sizeof *words);
    for (size_t i = 0; words && i < MODELS; i++)
        models[i]->changes = words + (KEY_ROWS + i) * grid->stride;
    for (size_t i = 0; words && i < KEY_ROWS; i++)
        choice->rows[i] = memset(words + i * grid->stride, 0, grid->stride * sizeof *words);
    return sorter_init(&choice->sorter, key_limit) && words;
}

void choice_free(CaptureChoice *choice) {
    memory_free_aligned(choice->rows[0]);
    sorter_free(&choice->sorter);
}

typedef struct {
    CaptureChoice *choice;
    Worker *worker;
    Ledger *ledgers; /* by decision */
    uint32_t row, width;
    Key listed_limit; /* 0 if none are listed */
    Bitboard *open;   /* the legal positions that have no choice yet */
} Filing;

/* A list of the sorter's may have a column more than once, and in any order. */
static void mark_listed(const Filing *job, Key key) {
    WordList list =
        key < job->listed_limit ? sorter_list(&job->choice->sorter, key) : (WordList){0};
    for (uint32_t i = 0; i < list.count; i++)
        worker_mark(job->worker, listed_column(list.words[i]), list.words[i]);
}

/* Gives the open positions among these that key. */
static void file_row(const Filing *job, Key key, const Bitboard *words) {
    Bitboard *chosen = job->worker->spare_rows[CHOSEN_ROW];
    Bitboard *open = job->open;
    Bitboard any = NO_POINTS;
    for (uint32_t column = 0, width = job->width; column < width; column++) {
        Bitboard lanes = words[column] & open[column];
        any |= chosen[column] = lanes;
        open[column] &= ~lanes;
    }
    Ledger *ledger = &job->ledgers[key_decision(key)];
    if (bitboard_any(any) && key == QUICKEST_WIN)
        ledger_add_like(ledger, job->worker, job->row, chosen, key / 2, &job->choice->wins);
    else if (bitboard_any(any))
        ledger_add_row(ledger, job->worker, job->row, chosen, key / 2);
}

static void file_wins(const Filing *job, Key by_rule) {
    file_row(job, QUICKEST_WIN + by_rule, job->choice->rows[key_row(QUICKEST_WIN + by_rule)]);
    for (Key key = QUICKEST_WIN + by_rule + 4; key < job->listed_limit; key += 4) {
        mark_listed(job, key);
        WordList list = worker_sift_marks(job->worker, job->width, job->open, NO_POINTS);
        words_clear(list, job->open);
        ledger_add(&job->ledgers[key_decision(key)], job->worker, job->row, list, key / 2);
    }
}

/* A loss is by rule if any of the position's captures is. A ledger wants its costs rising, so first
 * each list is cut down to the positions that have no longer capture. */
static void file_listed_losses(const Filing *job, Bitboard *by_rule) {
    RowSorter *sorter = &job->choice->sorter;
    for (Key key = job->listed_limit; key-- > 0;) {
        WordList list = key_decision(key) < WON ? sorter_list(sorter, key) : (WordList){0};
        if (key_decision(key) == LOST_BY_RULE)
            words_set(list, by_rule);
        for (Bitboard *word = (Bitboard *)list.words; word < list.words + list.count; word++) {
            Bitboard *open = &job->open[listed_column(*word)];
            *word &= *open | ~ALL_POINTS;
            *open &= ~*word;
        }
    }
    file_row(job, LOST_BY_RULE, job->choice->rows[key_row(LOST_BY_RULE)]);
    for (Key key = 4; key < job->listed_limit; key += 4)
        for (Decision decision = LOST; decision <= LOST_BY_RULE; decision++) {
            mark_listed(job, key);
            mark_listed(job, key + 1);
            ledger_add(&job->ledgers[decision], job->worker, job->row,
                       worker_sift_marks(job->worker, job->width, by_rule,
                                         decision == LOST ? ALL_POINTS : NO_POINTS),
                       key / 2);
        }
}

void choice_end_row(CaptureChoice *choice, Solution *solution, Worker *worker, Side mover,
                    uint32_t row, const Bitboard *legal) {
    if (!worker_check(worker, !choice->short_of_memory || FAIL_MEMORY(&worker->fault)))
        return;
    Filing job = {
        .choice = choice,
        .worker = worker,
        .ledgers = solution->captures[mover],
        .row = row,
        .width = solution->grid.columns.size,
        .listed_limit = sorter_end_row(&choice->sorter) ? choice->sorter.key_limit : 0,
        .open = worker->spare_rows[OPEN_ROW],
    };
    ledger_add_like(&solution->legal[mover], worker, row, legal, 0, &choice->legal);
    memcpy(job.open, legal, job.width * sizeof *legal);
    file_wins(&job, 0);
    file_wins(&job, 1);
    const Bitboard *drawn = choice->rows[key_row(DRAWS)];
    Bitboard *losable = worker->spare_rows[CHOSEN_ROW];
    Bitboard keeps_wins = mover == RED ? ALL_POINTS : NO_POINTS;
    for (uint32_t column = 0; column < job.width; column++) {
        Bitboard won = legal[column] & ~job.open[column];
        job.open[column] &= ~drawn[column];
        losable[column] = job.open[column] | (won & keeps_wins);
    }
    ledger_add_like(&solution->losable[mover], worker, row, losable, 0, &choice->losable);
    file_listed_losses(
        &job, job.listed_limit > 0 ? cleared_row(solution, worker->spare_rows[BY_RULE_ROW]) : NULL);
    memset(choice->rows[0], 0, (size_t)KEY_ROWS * choice->grid->stride * sizeof(Bitboard));
}
