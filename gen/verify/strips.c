#include "gen/verify/strips.h"

#include "gen/verify/strip_read.h"
#include "platform/amounts.h"

#include <stdlib.h>
#include <string.h>

enum {
    METRIC_BYTES = STRIP_WIDTH * sizeof(Worth),
    WORTHS_PER_WORD = sizeof(uint64_t) / sizeof(Worth),
    SOLDIER_POINTS = 55,
    LEAST_WINDOW_PAGES = (48 << 20) / CACHE_PAGE_BYTES,
};

/* ---- The tables ---- */

/* How many different positions a strip of this piece has. Twins are each the rover in turn. */
static int rover_merit(const Material *material, const Group *group) {
    int count = material->count[group->side][group->kind];
    return group->kind == KING || count == 0
               ? 0
               : (group->kind == SOLDIER ? SOLDIER_POINTS : POINTS) / group->pieces;
}

/* Every table ranks the pieces as the subject does, so a rover stays one until it is captured. The
 * earlier its digit, the closer together a strip lies in the files. */
static Piece choose_rover(const Layout *subject, const Material *material) {
    Piece rover = NO_PIECE;
    int most = 0;
    for (int i = 0; i < subject->group_count; i++) {
        const Group *group = &subject->groups[subject->ordering.order[i]];
        if (rover_merit(material, group) > most) {
            most = rover_merit(material, group);
            rover = piece_of((Side)group->side, (Kind)group->kind);
        }
    }
    return rover;
}

/* Each of several soldiers is the rover in turn, and has few of a strip's points. From three of
 * them on, the strips would take five times the room of the positions, or more. */
static bool needs_window(const StripTable *table) {
    return table->material.count[piece_side(table->rover)][piece_kind(table->rover)] >= 3;
}

/* In the order of the subject's file, so that a pass over the strips is one over the file. For a
 * window the rover's twins change slowest, so that every other piece moves within it. */
static bool number_rest(const Layout *subject, StripTable *table, Fault *fault) {
    Material rest = table->material;
    rest.count[piece_side(table->rover)][piece_kind(table->rover)]--;
    Ordering ordering = ordering_default(&rest);
    if (!layout_init(&table->rest, &rest, &ordering, fault))
        return false;
    for (int i = 0, count = 0; i < subject->group_count; i++) {
        const Group *group = &subject->groups[subject->ordering.order[i]];
        bool goes_last =
            needs_window(table) && piece_of((Side)group->side, (Kind)group->kind) == table->rover;
        if (rest.count[group->side][group->kind] > 0)
            ordering.order[goes_last ? table->rest.group_count - 1 : count++] =
                (uint8_t)layout_group(&table->rest, (Side)group->side, (Kind)group->kind);
    }
    return layout_init(&table->rest, &rest, &ordering, fault);
}

/* A file that is missing or damaged is a fault only if a move leads to it. */
static bool open_file(const Subject *subject, StripTable *table, TableKind kind, Fault *fault) {
    Fault cause;
    const TableFile *file = table->files[kind] =
        tables_file(subject->tables, &table->material, kind, &cause);
    for (int side = 0; file && side < SIDES; side++)
        table->omits_wins[side] |=
            section_view(file, table->is_stored, (Side)side).section->omitted_symbols > 0;
    if (file || cause.kind == FAULT_MISSING || cause.kind == FAULT_DAMAGED)
        return true;
    if (fault)
        *fault = cause;
    return false;
}

static bool set_up_table(const Subject *subject, StripTable *table, uint64_t *pages, Fault *fault) {
    const Layout *layout = &subject->files[TABLE_WDL]->header.sections[RED].layout;
    table->rover = choose_rover(layout, &table->material);
    if (table->rover == NO_PIECE)
        return true;
    table->is_stored = material_is_stored(&table->material);
    table->kinds[table->metrics++] = subject->files[TABLE_DTM] ? TABLE_DTM : TABLE_WDL;
    if (table->is_subject && subject->files[TABLE_DTC])
        table->kinds[table->metrics++] = TABLE_DTC;
    bool ok = number_rest(layout, table, fault) && open_file(subject, table, TABLE_WDL, fault);
    for (int metric = 0; ok && metric < table->metrics; metric++)
        ok = open_file(subject, table, table->kinds[metric], fault);

    table->strips_per_page = (uint32_t)(CACHE_PAGE_BYTES / METRIC_BYTES / table->metrics);
    table->pages = (table->rest.size - 1) / table->strips_per_page + 1;
    for (int side = 0; side < SIDES; side++) {
        table->first_page[AS_STORED][side] = *pages + 1;
        table->first_page[WITH_WINS][side] =
            *pages + 1 + (table->omits_wins[side] ? table->pages : 0);
        *pages += table->pages * (table->omits_wins[side] ? STAGES : 1);
    }
    return ok;
}

/* A table's place has a digit for each kind of piece: how many of them were captured. */
static size_t place_tables(Strips *strips) {
    size_t count = 1;
    for (int side = 0; side < SIDES; side++)
        for (int kind = ROOK; kind < KINDS; kind++) {
            strips->source.to_captured[piece_of((Side)side, (Kind)kind)] = (ptrdiff_t)count;
            count *= strips->subject->material.count[side][kind] + 1U;
        }
    return count;
}

static Material material_at(const Strips *strips, size_t place) {
    Material material = strips->subject->material;
    for (int side = 0; side < SIDES; side++)
        for (int kind = ROOK; kind < KINDS; kind++) {
            size_t radix = material.count[side][kind] + 1U;
            material.count[side][kind] = (uint8_t)(radix - 1 - place % radix);
            place /= radix;
        }
    return material;
}

/* ---- Pages ---- */

typedef struct {
    uint64_t words[CACHE_PAGE_WORDS];
} StripPage;

static size_t strip_bytes(const StripTable *table) {
    return (size_t)table->metrics * METRIC_BYTES;
}

static void *strip_in_page(const StripTable *table, StripPage *page, uint32_t place) {
    return (uint8_t *)page->words + place * strip_bytes(table);
}

static void store_page(Strips *strips, const StripTable *table, Side side, StripStage stage,
                       uint64_t index, const StripPage *page) {
    cache_store(&strips->cache, table->first_page[stage][side] + index,
                (const uint8_t *)page->words, table->strips_per_page * strip_bytes(table));
}

static bool rest_at(const StripTable *table, uint64_t number, Side side, Board *rest) {
    return number < table->rest.size && layout_board(&table->rest, number, side, rest);
}

static bool stored_page(Strips *strips, const StripTable *table, Side side, uint64_t index,
                        bool keep, StripPage *page, Fault *fault) {
    if (cache_read_words(&strips->cache, table->first_page[AS_STORED][side] + index, 0,
                         table->strips_per_page * strip_bytes(table) / sizeof(uint64_t),
                         page->words))
        return true;
    for (uint32_t place = 0; place < table->strips_per_page; place++) {
        Board rest;
        Strip strip;
        if (!rest_at(table, index * table->strips_per_page + place, side, &rest))
            strip_clear(&strip);
        else if (!strip_read(strips->subject, table, &rest, &strip, fault))
            return false;
        memcpy(strip_in_page(table, page, place), &strip, strip_bytes(table));
    }
    if (keep)
        store_page(strips, table, side, AS_STORED, index, page);
    return true;
}

/* Gives each win that a file left out the cost of its best move, as a probe would. */
static bool add_wins(const StripTable *table, ScannedStrip *strip, Points wins, Fault *fault) {
    for (Point point; points_take(&wins, &point);)
        for (int metric = 0; metric < table->metrics; metric++) {
            TableKind kind = table->kinds[metric];
            Worth *worth = &strip->values.at[metric][point];
            if (kind == TABLE_WDL || worth_unmarked(*worth) != WORTH_LOSS)
                continue;
            Reading best = move_of_worth(strip->best.greatest.at[metric][point], kind);
            if (best.result <= DRAW ||
                (kind == TABLE_DTM && best.result != position_of_worth(*worth, kind).result)) {
                Board board = with_rover(&strip->rest, table->rover, point);
                return FAIL_CONTRADICTION(&board, fault);
            }
            /* A plain loss is no delay either, so then the mark does not show the move to be idle.
             */
            int idle = *worth & WORTH_BY_RULE ? *worth & WORTH_NO_DELAY : 0;
            *worth = (Worth)(worth_of_position(best, kind) | idle);
        }
    return true;
}

/* Looks at the moves of a page's wins, or with a visitor at those of all its positions. */
static bool scan_page(Strips *strips, const StripTable *table, Side side, uint64_t index,
                      StripPage *page, StripVisitor *visit, void *context, Fault *fault) {
    /* A lone defender only loses or draws, and mostly asks for the page with its wins. */
    bool keep = !strips->is_window || !table->omits_wins[side] ||
                material_armed_sides(&table->material) == SIDES;
    if (!stored_page(strips, table, side, index, keep, page, fault))
        return false;
    for (uint32_t place = 0; place < table->strips_per_page; place++) {
        ScannedStrip strip;
        strip.number = index * table->strips_per_page + place;
        memcpy(&strip.values, strip_in_page(table, page, place), strip_bytes(table));
        Points wins = strip_points(&strip.values, WORTH_LOSS, WORTH_DRAW - 1);
        Points losers =
            visit ? strip_points(&strip.values, WORTH_DRAW + WORTH_TURN, INT16_MAX) : NO_POINTS;
        strip.legal = visit ? strip_points(&strip.values, WORTH_LOSS, INT16_MAX) : wins;
        if (!points_any(strip.legal) || !rest_at(table, strip.number, side, &strip.rest))
            continue;
        if (!strip_best_moves(&strips->source, table, &strip.rest, strip.legal, losers, &strip.best,
                              fault) ||
            (table->omits_wins[side] && !add_wins(table, &strip, wins, fault)) ||
            (visit && !visit(context, &strip, fault)))
            return false;
        memcpy(strip_in_page(table, page, place), &strip.values, strip_bytes(table));
    }
    store_page(strips, table, side, WITH_WINS, index, page);
    return true;
}

bool strips_scan_page(Strips *strips, Side to_move, uint64_t page, StripVisitor *visit,
                      void *context, Fault *fault) {
    StripPage buffer;
    return scan_page(strips, strips->tables, to_move, page, &buffer, visit, context, fault);
}

/* ---- Look-ups ---- */

typedef struct {
    const StripTable *table;
    Side side;
    uint64_t page;
    size_t first_word;
    bool mirrored;
} StripAddress;

static inline StripAddress address_of(const StripTable *table, const Board *rest) {
    uint32_t placements[MAX_GROUPS];
    layout_placements(&table->rest, rest, false, placements);
    bool mirrored = layout_mirrors(&table->rest, placements);
    uint64_t number = layout_compose(&table->rest, placements, mirrored);
    return (StripAddress){table, (Side)rest->to_move, number / table->strips_per_page,
                          number % table->strips_per_page * strip_bytes(table) / sizeof(uint64_t),
                          mirrored};
}

static bool work_out_words(Strips *strips, const StripAddress *address, StripStage stage,
                           size_t first, size_t count, void *words, Fault *fault) {
    const StripTable *table = address->table;
    StripPage page;
    bool ok = stage == WITH_WINS && table->omits_wins[address->side]
                  ? scan_page(strips, table, address->side, address->page, &page, NULL, NULL, fault)
                  : stored_page(strips, table, address->side, address->page, true, &page, fault);
    if (ok)
        memcpy(words, page.words + address->first_word + first, count * sizeof *page.words);
    return ok;
}

static inline bool fetch_words(Strips *strips, const StripAddress *address, StripStage stage,
                               size_t first, size_t count, void *words, Fault *fault) {
    return cache_read_words(&strips->cache,
                            address->table->first_page[stage][address->side] + address->page,
                            address->first_word + first, count, words) ||
           work_out_words(strips, address, stage, first, count, words, fault);
}

static bool fetch_strip(void *context, const StripTable *table, const Board *rest, StripStage stage,
                        Strip *strip, Fault *fault) {
    StripAddress address = address_of(table, rest);
    if (!fetch_words(context, &address, stage, 0, strip_bytes(table) / sizeof(uint64_t), strip,
                     fault))
        return false;
    for (int metric = 0; address.mirrored && metric < table->metrics; metric++)
        for (Worth *rank = strip->at[metric]; rank < strip->at[metric] + POINTS; rank += FILES)
            for (int file = 0; file < FILES / 2; file++) {
                Worth left = rank[file];
                rank[file] = rank[FILES - 1 - file];
                rank[FILES - 1 - file] = left;
            }
    return true;
}

static bool fetch_position(Strips *strips, const StripTable *table, const Board *board,
                           StripStage stage, int metrics, Worth *worths, Fault *fault) {
    if (table->rover == NO_PIECE) {
        worths[0] = board_in_check(board, opponent(board->to_move)) ? WORTH_ILLEGAL : WORTH_DRAW;
        return true;
    }
    Board rest = *board;
    Side side = piece_side(table->rover);
    int slot = 1;
    while (rest.at[rest.points[side][slot]] != table->rover)
        slot++;
    Point point = rest.points[side][slot];
    rest.points[side][slot] = rest.points[side][--rest.count[side]];
    StripAddress address = address_of(table, &rest);
    point = address.mirrored ? point_mirrored(point) : point;
    for (int metric = 0; metric < metrics; metric++) {
        Worth word[WORTHS_PER_WORD];
        if (!fetch_words(strips, &address, stage,
                         (size_t)(metric * STRIP_WIDTH + point) / WORTHS_PER_WORD, 1, word, fault))
            return false;
        worths[metric] = word[point % WORTHS_PER_WORD];
    }
    return true;
}

static bool fetch_one(void *context, const StripTable *table, const Board *board, StripStage stage,
                      Worth *worth, Fault *fault) {
    return fetch_position(context, table, board, stage, 1, worth, fault);
}

static bool look_up_in_strips(void *context, const Board *board, unsigned kinds, Result most,
                              Value *value, Fault *fault) {
    Strips *strips = context;
    const StripTable *table = strips->tables;
    for (int side = 0; side < SIDES; side++)
        if (board->count[side] < strips->pieces[side]) {
            Material material = material_of(board);
            for (int kind = ROOK; kind < KINDS; kind++)
                table += strips->source.to_captured[piece_of((Side)side, (Kind)kind)] *
                         (strips->subject->material.count[side][kind] - material.count[side][kind]);
        }
    int metrics = kinds >> TABLE_DTC & 1 && table->metrics == MAX_METRICS ? MAX_METRICS : 1;
    StripStage stage = most > DRAW && kinds & ~(1U << TABLE_WDL) ? WITH_WINS : AS_STORED;
    Worth worths[MAX_METRICS] = {0};
    if (!fetch_position(strips, table, board, stage, metrics, worths, fault))
        return false;
    Reading first = position_of_worth(worths[0], table->kinds[0]);
    *value = (Value){first.result, NO_DISTANCE, NO_DISTANCE, false};
    if (first.result == DRAW || first.result > most)
        return true;
    if (kinds >> TABLE_DTM & 1)
        value->dtm = first.distance;
    if (metrics == MAX_METRICS) {
        Reading conversion = position_of_worth(worths[1], TABLE_DTC);
        value->dtc = conversion.distance;
        value->dtc_by_rule = is_by_rule(conversion.result);
    }
    return true;
}

Values strips_values(Strips *strips) {
    return (Values){look_up_in_strips, strips};
}

bool strips_open(Strips *strips, const Subject *subject, size_t most_bytes, Fault *fault) {
    *strips = (Strips){.subject = subject, .source = {fetch_strip, fetch_one, strips, {0}}};
    for (int side = 0; side < SIDES; side++)
        for (int kind = 0; kind < KINDS; kind++)
            strips->pieces[side] += subject->material.count[side][kind];
    size_t count = place_tables(strips);
    strips->tables = calloc(count, sizeof *strips->tables);
    if (!strips->tables)
        return FAIL_MEMORY(fault);
    uint64_t pages = 0;
    for (size_t place = 0; place < count; place++) {
        strips->tables[place] =
            (StripTable){.material = material_at(strips, place), .is_subject = place == 0};
        if (!set_up_table(subject, &strips->tables[place], &pages, fault))
            return false;
    }
    const StripTable *top = strips->tables;
    strips->is_window = needs_window(top) && pages > LEAST_WINDOW_PAGES;
    if (strips->is_window) {
        unsigned twins = top->material.count[piece_side(top->rover)][SOLDIER];
        pages = larger(pages * SOLDIER_POINTS / STRIP_WIDTH / twins, LEAST_WINDOW_PAGES);
    }
    return cache_init(&strips->cache, cache_bytes_for(pages, most_bytes), fault);
}

void strips_close(Strips *strips) {
    cache_free(&strips->cache);
    free(strips->tables);
}
