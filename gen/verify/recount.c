#include "gen/verify/recount.h"

#include "board/fen.h"
#include "probe/digest.h"

#include <inttypes.h>
#include <stdlib.h>

static int sum_count(const Recount *recount, int kind, int side) {
    return recount->sums[kind][side] ? (recount->beyond[kind][side] + 1) * RESULT_CODES : 0;
}

static Reading value_at(int place) {
    return (Reading){(Result)(place % RESULT_CODES + LOSS), place / RESULT_CODES};
}

bool recount_init(Recount *recount, const Subject *subject) {
    *recount = (Recount){0};
    for (int kind = 0; kind < TABLE_KINDS; kind++) {
        const TableFile *file = subject->files[kind];
        for (int side = 0; file && side < file->header.section_count; side++) {
            const Section *section = &file->header.sections[side];
            int beyond = 1;
            for (uint32_t i = 0; i < section->symbol_count; i++)
                if (section->symbols[i].distance >= beyond)
                    beyond = section->symbols[i].distance + 1;
            recount->beyond[kind][side] = beyond;
            recount->sums[kind][side] =
                calloc((size_t)(beyond + 1) * RESULT_CODES, sizeof(PositionSum));
            if (!recount->sums[kind][side])
                return false;
        }
    }
    return true;
}

void recount_free(Recount *recount) {
    for (int kind = 0; kind < TABLE_KINDS; kind++)
        for (int side = 0; side < SIDES; side++)
            free(recount->sums[kind][side]);
}

void recount_merge(Recount *recount, const Recount *other) {
    for (int kind = 0; kind < TABLE_KINDS; kind++)
        for (int side = 0; side < SIDES; side++)
            for (int i = 0; i < sum_count(other, kind, side); i++)
                recount_add(recount, (TableKind)kind, (Side)side, value_at(i),
                            other->sums[kind][side][i]);
}

static uint64_t digest_of(const Recount *recount, TableKind kind) {
    uint64_t digest = 0;
    for (int side = 0; side < SIDES; side++)
        for (int i = 0; i < sum_count(recount, kind, side); i++) {
            Reading value = value_at(i);
            if (value.result != DRAW)
                digest += recount->sums[kind][side][i].digest *
                          digest_value((Side)side, value.result, (unsigned)value.distance);
        }
    return digest;
}

static bool refute_count(const Subject *subject, TableKind kind, Side side, Reading value,
                         uint64_t listed, uint64_t found, Fault *fault) {
    return subject_refute(subject, kind, fault,
                          MESSAGE("with %s to move its header counts %s %" PRIu64
                                  " times, but there are %" PRIu64,
                                  AS_SIDE(side), OUTCOME(value, kind), listed, found));
}

static bool check_counts(Recount *recount, const Subject *subject, TableKind kind, Side side,
                         Fault *fault) {
    const Section *section = &subject->files[kind]->header.sections[side];
    PositionSum *sums = recount->sums[kind][side];
    for (uint32_t i = 0; i < section->symbol_count; i++) {
        const Symbol *symbol = &section->symbols[i];
        uint64_t *count = &sums[symbol->distance * RESULT_CODES + symbol->result - LOSS].count;
        if (*count != symbol->count)
            return refute_count(subject, kind, side, (Reading){symbol->result, symbol->distance},
                                symbol->count, *count, fault);
        *count = 0; /* so that a value listed twice, or not at all, is caught */
    }
    for (int i = 0; i < sum_count(recount, kind, side); i++)
        if (sums[i].count > 0 && value_at(i).result != DRAW)
            return refute_count(subject, kind, side, value_at(i), 0, sums[i].count, fault);
    return true;
}

bool recount_check(Recount *recount, const Subject *subject, uint64_t *positions, Fault *fault) {
    *positions = 0;
    for (int side = 0; side < SIDES; side++) {
        for (int i = 0; i < sum_count(recount, TABLE_DTM, side); i++)
            recount_add(recount, TABLE_WDL, (Side)side, (Reading){value_at(i).result, 0},
                        recount->sums[TABLE_DTM][side][i]);
        for (int i = 0; i < sum_count(recount, TABLE_WDL, side); i++)
            *positions += recount->sums[TABLE_WDL][side][i].count;
    }
    for (int kind = 0; kind < TABLE_KINDS; kind++) {
        if (!subject->files[kind])
            continue;
        const Header *header = &subject->files[kind]->header;
        for (int side = 0; side < header->section_count; side++)
            if (!check_counts(recount, subject, kind, side, fault))
                return false;
        uint64_t digest = digest_of(recount, kind);
        if (digest != header->digest)
            return subject_refute(subject, kind, fault,
                                  MESSAGE("its header has the digest %016" PRIx64
                                          ", but its values have %016" PRIx64,
                                          header->digest, digest));
    }
    return true;
}
