/* The strips of a subject and of the tables below it. They are worked out a page at a time when
 * they are asked for, and kept in a cache of any size. Threads may share them. */
#ifndef GEN_VERIFY_STRIPS_H
#define GEN_VERIFY_STRIPS_H

#include "gen/verify/strip_moves.h"
#include "gen/verify/subject.h"
#include "probe/cache.h"

typedef struct {
    const Subject *subject;
    StripTable *tables; /* the subject's is first */
    StripSource source;
    int pieces[SIDES]; /* of the subject */
    Cache cache;
    bool
        is_window; /* the cache holds only a part, so take both sides of a page while it is there */
} Strips;

/* It takes what would hold every strip, or every position once where strips repeat them often; or
 * `most_bytes` if that is less. It must stay in place. strips_close is due either way, and accepts
 * a zeroed one. */
bool strips_open(Strips *strips, const Subject *subject, size_t most_bytes, Fault *fault);
void strips_close(Strips *strips);

/* A source of values, for positions of the subject and those that its captures reach. */
Values strips_values(Strips *strips);

/* What is known of one strip once its moves were looked at. */
typedef struct {
    uint64_t number;
    Board rest;
    Strip values; /* WITH_WINS */
    Points legal;
    BestMoves best;
} ScannedStrip;

/* Scans the strips of one page of the subject, and visits those that have a legal position. */
typedef bool StripVisitor(void *context, const ScannedStrip *strip, Fault *fault);
bool strips_scan_page(Strips *strips, Side to_move, uint64_t page, StripVisitor *visit,
                      void *context, Fault *fault);

#endif
