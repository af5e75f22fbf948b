/* The few operations that the compiler's vector types cannot express well: those that turn a vector
 * into the bits of a number, and those that move its bytes by a table. Each has a portable form,
 * and one for the instruction that does it. */
#ifndef GEN_KERNELS_VECTORS_H
#define GEN_KERNELS_VECTORS_H

#include "board/scene/steps.h"
#include "gen/kernels/kernels.h"

#if defined(__AVX2__) || defined(__BMI__)
#include <immintrin.h>
#endif

#define UNROLLED _Pragma("GCC unroll 8")

/* Two bits for each word: which of its halves are not zero. */
INLINE unsigned filled_halves(Wide wide) {
#if WIDE_WORDS == 4 && defined(__AVX512F__)
    return _mm512_test_epi64_mask((__m512i)wide, (__m512i)wide);
#elif WIDE_WORDS == 2 && defined(__AVX2__)
    return 15 ^ (unsigned)_mm256_movemask_pd((__m256d)(wide == 0));
#else
    unsigned bits = 0;
    UNROLLED
    for (int word = 0; word < WIDE_WORDS; word++)
        bits |= (unsigned)((wide[2 * word] | wide[2 * word + 1]) != 0) << 2 * word;
    return bits;
#endif
}

/* Turns 64 bytes, each 0 or 1, into bits. */
INLINE uint64_t flags_as_bits(const uint8_t *flags) {
    uint64_t bits = 0;
#ifdef __AVX2__
    for (int first = 0; first < 64; first += 32) {
        __m256i bytes = _mm256_loadu_si256((const void *)(flags + first));
        bits |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_slli_epi64(bytes, 7)) << first;
    }
#else
    UNROLLED
    for (int first = 0; first < 64; first += 8) {
        uint64_t eight;
        memcpy(&eight, flags + first, sizeof eight);
        bits |= eight * 0x0102040810204080U >> 56 << first;
    }
#endif
    return bits;
}

INLINE uint32_t count_bits(uint64_t bits) {
#ifdef __POPCNT__
    return (uint32_t)__builtin_popcountll(bits);
#else /* where that would be a call */
    return (uint32_t)(bitboard_count((Bitboard){(uint32_t)bits, bits >> 32}));
#endif
}

/* Any number, for no bits. */
INLINE uint32_t lowest_bit(uint64_t bits) {
#ifdef __BMI__
    return (uint32_t)_tzcnt_u64(bits);
#else
    return (uint32_t)__builtin_ctzll(bits | UINT64_C(1) << 63);
#endif
}

/* Writes a word's pieces that are not zero, and moves *out past them. Returns which they are. */
INLINE uint8_t squeeze_word(const PieceOrders *orders, Bitboard word, uint8_t **out) {
#ifdef __AVX2__
    __m128i zero = _mm_cmpeq_epi16((__m128i)word, _mm_setzero_si128());
    uint8_t kept = (uint8_t)~_mm_movemask_epi8(_mm_packs_epi16(zero, zero));
    __m128i order = _mm_loadu_si128((const void *)orders->squeeze[kept]);
    _mm_storeu_si128((void *)*out, _mm_shuffle_epi8((__m128i)word, order));
    *out += 2 * __builtin_popcount(kept);
    return kept;
#else
    (void)orders;
    unsigned kept = 0;
    UNROLLED
    for (int piece = 0; piece < 8; piece++) {
        uint16_t bits = (uint16_t)(word[piece / 4] >> piece % 4 * 16);
        memcpy(*out, &bits, sizeof bits);
        *out += sizeof bits * (bits != 0);
        kept |= (unsigned)(bits != 0) << piece;
    }
    return (uint8_t)kept;
#endif
}

/* The reverse of that. */
INLINE Bitboard spread_word(const PieceOrders *orders, uint8_t kept, const uint8_t **in) {
#ifdef __AVX2__
    __m128i pieces = _mm_loadu_si128((const void *)*in);
    *in += 2 * __builtin_popcount(kept);
    return (Bitboard)_mm_shuffle_epi8(pieces, _mm_loadu_si128((const void *)orders->spread[kept]));
#else
    (void)orders;
    uint64_t halves[2] = {0, 0};
    UNROLLED
    for (int piece = 0; piece < 8; piece++) {
        uint64_t is_kept = kept >> piece & 1;
        uint16_t bits;
        memcpy(&bits, *in, sizeof bits);
        *in += sizeof bits * is_kept;
        halves[piece / 4] |= bits * is_kept << piece % 4 * 16;
    }
    return (Bitboard){halves[0], halves[1]};
#endif
}

/* ---- Built on those, and portable ---- */

/* The words that a row has in some columns. */
INLINE Wide wide_gather(const Bitboard *row, const uint32_t columns[WIDE_WORDS]) {
#define WORD(w) row[columns[w]]
    return wide_join((Bitboard[]){FOR_EACH_WORD(WORD)});
#undef WORD
}

/* The column of a listed word, read from memory, which is quicker than from a vector. */
INLINE uint32_t column_at(const Bitboard *word) {
    uint16_t top;
    memcpy(&top, (const char *)word + sizeof(uint64_t) - sizeof top, sizeof top);
    return top >> HALF_BITS % 16;
}

INLINE void columns_at(const Bitboard *words, uint32_t columns[WIDE_WORDS]) {
    UNROLLED
    for (int w = 0; w < WIDE_WORDS; w++)
        columns[w] = column_at(words + w);
}

/* What listed_word adds to the words of the first columns. Adding NEXT_COLUMNS moves them on. */
#define COLUMN_TAG(w) (uint64_t)(w) << HALF_BITS, 0
#define FIRST_COLUMNS ((Wide){FOR_EACH_WORD(COLUMN_TAG)})
#define NEXT_COLUMNS wide_of((Bitboard){COLUMN_TAG(WIDE_WORDS)})

/* A batch is read whole before any of it is listed: see words_visit. */
enum { BATCH = ROW_ALIGNMENT / WIDE_WORDS };

/* Appends those of a batch's listed words that have any lanes. Returns the new count. */
INLINE uint32_t append_batch(const Wide batch[BATCH], Bitboard *out, uint32_t count) {
    UNROLLED
    for (int b = 0; b < BATCH; b++) {
        unsigned filled = filled_halves(batch[b] & HALF_POINTS);
        Bitboard words[WIDE_WORDS];
        wide_split(batch[b], words);
        filled |= filled >> 1;
        UNROLLED
        for (int w = 0; w < WIDE_WORDS; w++) {
            out[count] = words[w];
            count += filled >> 2 * w & 1;
        }
    }
    return count;
}

/* The columns' moves come in bundles, and a loop over a word's bundles would be mispredicted at its
 * end. So the bundles of many words are first queued, with no branch, and then taken in one loop.
 */
enum { QUEUED_WORDS = 64, QUEUED_BUNDLES = 512, QUEUE_STEP = 4, BUNDLE_BITS = 24 };

typedef uint32_t QueueStep __attribute__((vector_size(QUEUE_STEP * sizeof(uint32_t))));

typedef struct {
    /* Each has a word's place among those of the queue, and in its low bits a bundle's number. */
    uint32_t entries[QUEUED_BUNDLES + MOST_ROW_MOVES + QUEUE_STEP];
    uint32_t count;
} BundleQueue;

/* Queues the bundles of a list's first words, and returns how many words that was. The last entry
 * is repeated, so that a loop may take QUEUE_STEP at a time. */
INLINE uint32_t queue_bundles(BundleQueue *queue, const BundleList *bundles, const Bitboard *words,
                              uint32_t count) {
    const uint32_t *first = bundles->first;
    uint32_t queued = 0;
    uint32_t i = 0;
    for (count = count < QUEUED_WORDS ? count : QUEUED_WORDS; i < count && queued < QUEUED_BUNDLES;
         i++) {
        uint32_t column = column_at(words + i);
        uint32_t more = first[column + 1] - first[column];
        QueueStep step = (QueueStep){0, 1, 2, 3} + (i << BUNDLE_BITS | first[column]);
        for (uint32_t done = 0; done < bundles->most; done += QUEUE_STEP, step += QUEUE_STEP)
            memcpy(queue->entries + queued + done, &step, sizeof step);
        queued += more;
    }
    QueueStep last = (QueueStep){0} + (queued > 0 ? queue->entries[queued - 1] : 0);
    memcpy(queue->entries + queued, &last, sizeof last);
    queue->count = queued;
    return i;
}

/* Calls an inline function of the grid and its lane, with a constant for how that piece moves. */
#define FOR_THE_LANE(grid, function, ...)                                                          \
    (piece_kind((grid)->lane) == HORSE ? function(grid, piece_of(RED, HORSE), __VA_ARGS__)         \
     : (grid)->lane == piece_of(RED, SOLDIER)                                                      \
         ? function(grid, piece_of(RED, SOLDIER), __VA_ARGS__)                                     \
     : (grid)->lane == piece_of(BLACK, SOLDIER)                                                    \
         ? function(grid, piece_of(BLACK, SOLDIER), __VA_ARGS__)                                   \
         : function(grid, piece_of(RED, ROOK), __VA_ARGS__))

/* A run's parents gain the lanes in which the move is open and reaches a child; or, if not
 * `backward`, lose those in which it is open and reaches none. To take the last words twice costs
 * less than a branch. */
INLINE void take_run(Bitboard *parents, const Bitboard *children, size_t length, Bitboard blocked,
                     bool backward) {
    size_t whole = length / WIDE_WORDS * WIDE_WORDS;
    for (size_t i = 0; i < whole; i += WIDE_WORDS) {
        Wide parent = wide_load(parents + i);
        Wide child = wide_load(children + i);
        wide_store(parents + i, backward ? parent | (child & ~wide_of(blocked))
                                         : parent & (child | wide_of(blocked)));
    }
    for (size_t i = 1; i < WIDE_WORDS; i++) {
        size_t last = length > i ? length - i : 0;
        parents[last] = backward ? parents[last] | (children[last] & ~blocked)
                                 : parents[last] & (children[last] | blocked);
    }
}

/* As blocked_lanes, for each word. */
INLINE Wide wide_blocked(Wide path, Wide occupied) {
    return path | wide_all_if_any(path & occupied);
}

#endif
