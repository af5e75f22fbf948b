#include "apps/cli/present/census.h"

#include "apps/common/ending_name.h"
#include "apps/common/format.h"
#include "apps/common/language/say.h"
#include "apps/common/phrases.h"
#include "board/fen.h"

enum { MOST_ROWS = 20, BAR_COLUMNS = 40 };

/* A histogram holds both: the side to move loses at even distances and wins at odd ones. */
typedef enum { LOSSES, WINS } Parity;

static void print_share(FILE *out, uint64_t count, uint64_t total) {
    double percent = total ? 100.0 * (double)count / (double)total : 0;
    fprintf(out, " %17s ", COUNT_TEXT(count));
    /* Rounding must not hide that an ending has exceptions. */
    if (count > 0 && percent < 0.01)
        fputs(" <0.01%", out);
    else if (count < total && percent > 99.99)
        fputs(">99.99%", out);
    else
        fprintf(out, "%6.2f%%", percent);
}

static void print_results(FILE *out, const Census *census) {
    static const struct {
        const char *title;
        Result for_red;
    } rows[] = {
        {"Red wins", WIN},    {"Red wins by rule", WIN_BY_RULE},
        {"Draw", DRAW},       {"Black wins by rule", LOSS_BY_RULE},
        {"Black wins", LOSS},
    };
    const SideCensus *red = &census->to_move[RED];
    const SideCensus *black = &census->to_move[BLACK];
    if (speaking_chinese())
        fprintf(out, "%s\n",
                material_chinese_name(&census->material, (char[CHINESE_NAME_SIZE]){0}));
    print_aligned(out, "%-20s %17s %25s\n",
                  material_name(&census->material, (char[MATERIAL_NAME_SIZE]){0}),
                  translated("Red to move"), translated("Black to move"));
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        uint64_t red_count = census_count(red, rows[i].for_red);
        uint64_t black_count = census_count(black, result_reversed(rows[i].for_red));
        if (is_by_rule(rows[i].for_red) && red_count + black_count == 0)
            continue;
        print_aligned(out, "  %-18s", translated(rows[i].title));
        print_share(out, red_count, census_total(red));
        print_share(out, black_count, census_total(black));
        fputc('\n', out);
    }
    print_aligned(out, "  %-18s %17s %25s\n", translated("Legal positions"),
                  COUNT_TEXT(census_total(red)), COUNT_TEXT(census_total(black)));
}

static int longest(const Histogram *histogram, Parity parity) {
    for (int plies = histogram->length - 1; plies >= 0; plies--)
        if (plies % 2 == (int)parity && histogram->bins[plies].count > 0)
            return plies;
    return NO_DISTANCE;
}

/* The positions at first, first + 2, ... as far as last. */
static uint64_t count_between(const Histogram *histogram, int first, int last) {
    uint64_t count = 0;
    for (int plies = first; plies <= last && plies < histogram->length; plies += 2)
        count += histogram->bins[plies].count;
    return count;
}

static void print_bar(FILE *out, uint64_t count, uint64_t tallest, bool unicode) {
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    if (count == 0)
        return;
    int steps = unicode ? 8 : 1;
    int length = 1 + (int)((double)count / (double)tallest * (BAR_COLUMNS * steps - 1));
    fputc(' ', out);
    for (int i = 0; i < length / steps; i++)
        fputs(unicode ? "█" : "#", out);
    fputs(eighths[length % steps], out);
}

static void print_histogram(FILE *out, const Histogram *histogram, Parity parity, bool unicode) {
    int end = longest(histogram, parity);
    int span = 2 * (end / 2 / MOST_ROWS); /* from a row's first distance to its last */
    uint64_t tallest = 0;
    for (int first = parity; first <= end; first += span + 2) {
        uint64_t count = count_between(histogram, first, first + span);
        tallest = count > tallest ? count : tallest;
    }
    for (int first = parity; first <= end; first += span + 2) {
        int last = first + span < end ? first + span : end;
        uint64_t count = count_between(histogram, first, last);
        char label[FIGURE_SIZE];
        if (first == last)
            snprintf(label, sizeof label, "%d", first);
        else
            snprintf(label, sizeof label, "%d-%d", first, last);
        fprintf(out, "  %12s %15s", label, COUNT_TEXT(count));
        print_bar(out, count, tallest, unicode);
        fputc('\n', out);
    }
}

static const char *metric_title(TableKind metric) {
    return metric == TABLE_DTM ? "DTM" : "DTC";
}

static void print_distances(FILE *out, const SideCensus *census, Side to_move, Parity parity,
                            TableKind metric, bool unicode) {
    if (longest(&census->distances[metric], parity) == NO_DISTANCE)
        return;
    say(out, parity == WINS ? "\n%s to move and win\n" : "\n%s to move and lose\n",
        side_title(to_move));
    for (TableKind kind = TABLE_DTM; kind <= TABLE_DTC; kind++) {
        int plies = longest(&census->distances[kind], parity);
        if (plies == NO_DISTANCE)
            continue;
        const Bin *bin = &census->distances[kind].bins[plies];
        say(out,
            bin->by_rule == bin->count ? "  Longest %s: %s by rule, in %s\n"
                                       : "  Longest %s: %s, in %s\n",
            metric_title(kind), distance_words(plies, (char[WORDS_SIZE]){0}),

            fen_write(&bin->example, (char[FEN_SIZE]){0}));
    }
    print_aligned(out, "  %12s %15s\n", SAID("%s in plies", metric_title(metric)),
                  WORD("Positions"));
    print_histogram(out, &census->distances[metric], parity, unicode);
}

void chart_print(FILE *out, const Census *census, TableKind metric, bool unicode) {
    print_results(out, census);
    const Histogram *known = census->to_move[RED].distances;
    if (!known[metric].known) {
        say(out, "\nThe %s file was not generated.\n", metric_title(metric));
        metric = metric == TABLE_DTM ? TABLE_DTC : TABLE_DTM;
    }
    for (Side side = RED; side <= BLACK; side++) {
        print_distances(out, &census->to_move[side], side, WINS, metric, unicode);
        print_distances(out, &census->to_move[side], side, LOSSES, metric, unicode);
    }
}
