#include "gen/verify/strip_read.h"

#include "board/fen.h"

typedef struct {
    const Subject *subject;
    const StripTable *table;
    const Board *rest;
    int rover_group;                 /* in the files */
    uint32_t placements[MAX_GROUPS]; /* of the other groups */
    uint32_t rover_placements[POINTS];
} Reader;

/* Some of the rover's points, with their entries in one file. */
typedef struct {
    int count;
    Point points[POINTS];
    uint64_t numbers[POINTS];
} Entries;

static bool view_file(const Reader *reader, TableKind kind, SectionView *view, Fault *fault) {
    const StripTable *table = reader->table;
    if (!table->files[kind]) {
        if (tables_file(reader->subject->tables, &table->material, kind, fault))
            tables_report_missing(&table->material, kind, fault);
        return false;
    }
    *view = section_view(table->files[kind], table->is_stored, (Side)reader->rest->to_move);
    return true;
}

/* All of a table's files have the same groups. */
static void find_placements(Reader *reader, SectionView view, const Entries *legal) {
    const Layout *layout = &view.section->layout;
    const Board *rest = reader->rest;
    Piece rover = reader->table->rover;
    Board board = with_rover(rest, rover, legal->points[0]);
    layout_placements(layout, &board, view.swapped, reader->placements);

    Side side = piece_side(rover);
    reader->rover_group = layout_group(layout, (Side)(side ^ view.swapped), piece_kind(rover));
    Group group = layout->groups[reader->rover_group];
    group.side = (uint8_t)side;
    Point points[MAX_GROUP_PIECES];
    for (int slot = 1, twins = 0; slot < rest->count[side]; slot++)
        if (rest->at[rest->points[side][slot]] == rover)
            points[++twins] = rest->points[side][slot];
    for (int i = 0; i < legal->count; i++) {
        points[0] = legal->points[i];
        reader->rover_placements[points[0]] = group_number(&group, points);
    }
}

/* Numbers the entries, and lists in `mirrors` those whose mirror image has another number. */
static void number_entries(const Reader *reader, const Layout *layout, Entries *entries,
                           Entries *mirrors) {
    int rover = reader->rover_group;
    int halved = layout->ordering.halved;
    uint64_t others[2] = {0, 0};
    for (int g = 0; g < layout->group_count; g++)
        for (int mirrored = 0; g != rover && mirrored < 2; mirrored++)
            others[mirrored] += layout_term(layout, g, reader->placements[g], mirrored);
    mirrors->count = 0;
    for (int i = 0; i < entries->count; i++) {
        uint32_t placement = reader->rover_placements[entries->points[i]];
        uint32_t deciding = halved == rover ? placement : reader->placements[halved];
        bool mirrored = layout->halving.digit[deciding] & 1;
        entries->numbers[i] = others[mirrored] + layout_term(layout, rover, placement, mirrored);
        if (reader->table->is_subject &&
            group_mirrored(&layout->groups[halved], deciding) == deciding) {
            mirrors->points[mirrors->count] = (Point)i;
            mirrors->numbers[mirrors->count++] =
                others[1] + layout_term(layout, rover, placement, true);
        }
    }
}

static bool read_entries(const Reader *reader, SectionView view, Entries *entries,
                         const Symbol *symbols[POINTS], Fault *fault) {
    Entries mirrors; /* its points are places in `entries` */
    const Symbol *of_mirrors[POINTS];
    number_entries(reader, &view.section->layout, entries, &mirrors);
    Tables *tables = reader->subject->tables;
    if (!tables_symbols(tables, view, entries->numbers, entries->count, symbols, fault) ||
        !tables_symbols(tables, view, mirrors.numbers, mirrors.count, of_mirrors, fault))
        return false;
    for (int i = 0; i < mirrors.count; i++)
        if (of_mirrors[i] != symbols[mirrors.points[i]]) {
            Board board =
                with_rover(reader->rest, reader->table->rover, entries->points[mirrors.points[i]]);
            char fen[FEN_SIZE];
            return subject_refute(
                reader->subject, view.file->header.kind, fault,
                MESSAGE("\"%s\" differs from its mirror image", fen_write(&board, fen)));
        }
    return true;
}

static bool read_distances(const Reader *reader, TableKind kind, const Result results[POINTS],
                           const Entries *decided, Worth *worths, Fault *fault) {
    SectionView view;
    if (!view_file(reader, kind, &view, fault))
        return false;
    Entries stored;
    stored.count = 0;
    bool omits_wins = view.section->omitted_symbols > 0;
    for (int i = 0; i < decided->count; i++) {
        stored.points[stored.count] = decided->points[i];
        stored.count += !omits_wins || results[decided->points[i]] < DRAW;
    }
    const Symbol *symbols[POINTS];
    if (stored.count > 0 && !read_entries(reader, view, &stored, symbols, fault))
        return false;
    for (int i = 0; i < stored.count; i++) {
        const Symbol *symbol = symbols[i];
        if (!symbol_agrees(view.file, symbol, results[stored.points[i]], fault))
            return false;
        if (symbol->distance > LONGEST_WORTH_PLIES)
            return FAIL(fault, FAULT_SYSTEM,
                        "%s has a distance of over %d plies, and the proof stops there",
                        view.file->path, LONGEST_WORTH_PLIES);
        worths[stored.points[i]] =
            worth_of_position((Reading){symbol->result, symbol->distance}, kind);
    }
    return true;
}

bool strip_read(const Subject *subject, const StripTable *table, const Board *rest, Strip *strip,
                Fault *fault) {
    const Reach *reach = reach_tables();
    strip_clear(strip);
    Points legal = legal_points(reach, rest, table->rover);
    Entries entries;
    entries.count = 0;
    for (Points left = legal; points_take(&left, &entries.points[entries.count]);)
        entries.count++;
    if (entries.count == 0)
        return true;

    Reader reader;
    reader.subject = subject;
    reader.table = table;
    reader.rest = rest;
    SectionView view;
    if (!view_file(&reader, TABLE_WDL, &view, fault))
        return false;
    find_placements(&reader, view, &entries);
    const Symbol *symbols[POINTS];
    if (!read_entries(&reader, view, &entries, symbols, fault))
        return false;
    Result results[POINTS];
    int decided = 0;
    for (int i = 0; i < entries.count; i++) {
        Point point = entries.points[decided] = entries.points[i];
        results[point] = symbols[i]->result;
        strip->at[0][point] = strip->at[1][point] =
            worth_of_position((Reading){results[point], 0}, TABLE_WDL);
        decided += results[point] != DRAW;
    }
    entries.count = decided;
    for (int metric = 0; metric < table->metrics && decided > 0; metric++)
        if (table->kinds[metric] != TABLE_WDL &&
            !read_distances(&reader, table->kinds[metric], results, &entries, strip->at[metric],
                            fault))
            return false;

    /* Only the subject's quiet moves are asked about, and only where there are sets. */
    if (!table->is_subject || material_armed_sides(&table->material) < SIDES)
        return true;
    Points calm = points_without(legal, tense_points(reach, rest, table->rover));
    for (Point point; points_take(&calm, &point);) {
        strip->at[0][point] |= WORTH_NO_DELAY;
        strip->at[1][point] |= WORTH_NO_DELAY;
    }
    return true;
}
