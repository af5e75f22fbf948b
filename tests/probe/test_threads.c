/* Eight threads on one handle with a tiny cache, from the first use of each file and through its
 * failures. It is meant for ThreadSanitizer, but a torn read would show here without it. */
#include "board/fen.h"
#include "probe/cache.h"
#include "probe/thread_slots.h"
#include "probe/xqtb.h"
#include "tests/probe/sampling.h"
#include "tests/support/folders.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 8, CASES = 360, ROUNDS = 3, TINY_CACHE = 40000, CROWD = THREAD_SLOTS + 40 };

typedef struct {
    pthread_t thread;
    pthread_barrier_t *start;
    void *shared;
    uint64_t seed;
    long wrong; /* counted, since cmocka's assertions are for one thread */
} Worker;

static void run_workers(int count, void *(*work)(void *), void *shared) {
    Worker workers[CROWD];
    pthread_barrier_t start;
    assert_int_equal(pthread_barrier_init(&start, NULL, (unsigned)count), 0);
    for (int i = 0; i < count; i++) {
        workers[i] = (Worker){.start = &start, .shared = shared, .seed = (uint64_t)i << 32};
        assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    }
    long wrong = 0;
    for (int i = 0; i < count; i++) {
        assert_int_equal(pthread_join(workers[i].thread, NULL), 0);
        wrong += workers[i].wrong;
    }
    pthread_barrier_destroy(&start);
    assert_int_equal(wrong, 0);
}

typedef struct {
    xqtb_status status;
    xqtb_result result;
    int dtm, dtc;
    xqtb_move best;
} Answer;

typedef struct {
    xqtb_tables *tables;
    xqtb_position positions[CASES];
    Answer answers[CASES];
} Quiz;

static Answer answer_case(const Quiz *quiz, size_t index) {
    const xqtb_position *position = &quiz->positions[index];
    Answer answer = {0};
    xqtb_error error;
    xqtb_value value = {0};
    xqtb_ranking ranking;
    answer.status = xqtb_probe_wdl(quiz->tables, position, &answer.result, &error);
    if (answer.status == XQTB_OK && index % 5 == 0)
        answer.status = xqtb_probe(quiz->tables, position, &value, &error);
    if (answer.status == XQTB_OK && index % 55 == 0) {
        answer.status = xqtb_rank_moves(quiz->tables, position, NULL, 0, NULL, &ranking, &error);
        if (ranking.count > 0)
            answer.best = ranking.moves[0].move;
    }
    answer.dtm = value.dtm;
    answer.dtc = value.dtc;
    return answer;
}

static void *take_quiz(void *argument) {
    Worker *worker = argument;
    const Quiz *quiz = worker->shared;
    pthread_barrier_wait(worker->start);
    for (size_t i = 0; i < CASES; i++) {
        /* All begin with the same cases, so that they meet at each file's first use. */
        size_t index = i < 20 ? i : sample_below(&worker->seed, CASES);
        Answer got = answer_case(quiz, index);
        Answer want = quiz->answers[index];
        worker->wrong += got.status != want.status || got.result != want.result ||
                         got.dtm != want.dtm || got.dtc != want.dtc ||
                         got.best.from != want.best.from || got.best.to != want.best.to;
        if (i % 100 == 0)
            worker->wrong += xqtb_get_info(quiz->tables).cache_bytes > TINY_CACHE;
    }
    return NULL;
}

static void eight_threads_answer_as_one_does(void **state) {
    (void)state;
    /* One file is damaged, and the last material has none. */
    static const char *const MATERIALS[] = {"KRvKAABB", "KRvKN", "KRvKR",
                                            "KNPvKA",   "KCvKP", "KRRCCvKRR"};
    char *spoilt = scratch_new();
    write_whole_file(spoilt, "KCvKP.wdl", "junk", 4);
    const char *folders[] = {spoilt, test_tables()};

    static Quiz quiz;
    assert_int_equal(xqtb_open(&quiz.tables, folders, 2, 64 << 20, NULL), XQTB_OK);
    uint64_t seed = 1;
    unsigned statuses = 0;
    for (size_t i = 0; i < CASES; i++) {
        char fen[FEN_SIZE];
        Board board = sample_position(&seed, MATERIALS[i % COUNT(MATERIALS)]);
        xqtb_position_from_fen(&quiz.positions[i], fen_write(&board, fen), NULL);
        quiz.answers[i] = answer_case(&quiz, i);
        statuses |= 1U << quiz.answers[i].status;
    }
    assert_int_equal(statuses, 1 << XQTB_OK | 1 << XQTB_ERROR_MISSING | 1 << XQTB_ERROR_DAMAGED);
    xqtb_close(quiz.tables);

    for (int round = 0; round < ROUNDS; round++) {
        assert_int_equal(xqtb_open(&quiz.tables, folders, 2, TINY_CACHE, NULL), XQTB_OK);
        run_workers(THREADS, take_quiz, &quiz);
        xqtb_info info = xqtb_get_info(quiz.tables);
        assert_true(info.cache_hits > 0 && info.cache_misses > CASES);
        xqtb_close(quiz.tables);
    }
    scratch_remove(spoilt);
}

/* Each page is filled with its own number, so a read from the wrong one shows. */
static void *churn_pages(void *argument) {
    Worker *worker = argument;
    uint8_t bytes[CACHE_PAGE_BYTES];
    pthread_barrier_wait(worker->start);
    for (int i = 0; i < 20000; i++) {
        uint8_t page = (uint8_t)(1 + sample_below(&worker->seed, CACHE_WAYS + 1));
        uint8_t byte = 0;
        if (cache_read(worker->shared, page, sample_below(&worker->seed, sizeof bytes), &byte, 1)) {
            worker->wrong += byte != page;
        } else {
            memset(bytes, page, sizeof bytes);
            cache_store(worker->shared, page, bytes, sizeof bytes);
        }
    }
    return NULL;
}

static void a_read_never_sees_another_page(void **state) {
    (void)state;
    Cache cache;
    assert_true(cache_init(&cache, (CACHE_WAYS + 1) * CACHE_PAGE_BYTES, NULL));
    assert_int_equal(cache.sets, 1);
    run_workers(THREADS, churn_pages, &cache);
    cache_free(&cache);
}

static void *count_and_borrow(void *argument) {
    Worker *worker = argument;
    pthread_barrier_wait(worker->start);
    for (int i = 0; i < 1000; i++)
        thread_slots_count(worker->shared, CACHE_HIT);
    BlockDecoder *decoder = thread_slots_borrow_decoder(worker->shared);
    worker->wrong += !decoder;
    thread_slots_return_decoder(worker->shared, decoder);
    return NULL;
}

static void counts_are_exact_with_more_threads_than_slots(void **state) {
    (void)state;
    static ThreadSlots slots;
    run_workers(CROWD, count_and_borrow, &slots);
    assert_int_equal(thread_slots_total(&slots, CACHE_HIT), CROWD * 1000);
    assert_int_equal(thread_slots_total(&slots, CACHE_MISS), 0);
    thread_slots_free(&slots);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_threads_answer_as_one_does),
        cmocka_unit_test(a_read_never_sees_another_page),
        cmocka_unit_test(counts_are_exact_with_more_threads_than_slots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
