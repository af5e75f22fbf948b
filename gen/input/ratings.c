#include "gen/input/ratings.h"

static Key key_of(uint32_t cost, Result result) {
    return 2 * cost + is_by_rule(result);
}

Key key_limit(const Subtable *table) {
    const Section *section = table->distances.section;
    return 2 * ((section ? section_longest(section) : 0) + 2);
}

const Decoded *distances_of(const Subtable *table, Result reached) {
    return reached > DRAW && table->distances.section->omitted_symbols > 0 ? &table->wins
                                                                           : &table->distances;
}

Key key_by_result(const Subtable *table, Result reached) {
    if (reached == DRAW)
        return DRAWS;
    if (table->distances.section)
        return distances_of(table, reached)->section ? BY_DISTANCE : LEFT_OUT;
    /* Without distances, a plain loss says no more than that the capture is no way out. */
    return reached == WIN ? LEFT_OUT : key_of(reached < DRAW, reached);
}

Key key_by_distance(const Symbol *symbol, Result reached) {
    return symbol->result == reached ? key_of(symbol->distance + 1U, reached) : CONTRADICTED;
}

static int one_rating(Key key, Bitboard lanes, Rating *rating) {
    *rating = (Rating){key, lanes};
    return 1;
}

/* Rates captures with one result. Returns 0 if the files disagree. */
static int rate_portion(SubtableLookup *lookup, Portion portion, Bitboard safe, Rating *ratings) {
    Result reached = portion.symbol->result;
    Bitboard lanes = reached > DRAW ? portion.lanes & ~safe : portion.lanes;
    Key key = bitboard_any(lanes) ? key_by_result(lookup->table, reached) : LEFT_OUT;
    if (key != BY_DISTANCE)
        return one_rating(key, lanes, ratings);

    Portion parts[POINTS + 1];
    int count = lookup_values(lookup, distances_of(lookup->table, reached), lanes, parts);
    for (int i = 0; i < count; i++) {
        ratings[i] = (Rating){key_by_distance(parts[i].symbol, reached), parts[i].lanes};
        if (ratings[i].key == CONTRADICTED)
            return 0;
    }
    return count;
}

int rate_captures(SubtableLookup *lookup, const Scene *after, Bitboard lanes, Bitboard safe,
                  Rating *ratings, Fault *fault) {
    const Subtable *table = lookup->table;
    const Section *section = table->wdl.section;
    if (!section || (section->symbol_count == 1 && section->symbols[0].result == DRAW))
        return one_rating(DRAWS, lanes, ratings);

    lookup_scene(lookup, after);
    Portion results[POINTS + 1];
    int result_count = lookup_values(lookup, &table->wdl, lanes, results);
    int count = 0;
    bool ok = result_count > 0;
    for (int i = 0; ok && i < result_count; i++) {
        int more = rate_portion(lookup, results[i], safe, ratings + count);
        count += more;
        ok = more > 0;
    }
    if (lookup->decoder.worker->team->failed)
        return 0;
    return ok || subtable_is_inconsistent(table, fault) ? count : 0;
}
