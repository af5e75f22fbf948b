#include "apps/cli/present/theory.h"

#include "apps/cli/present/formation_words.h"
#include "apps/common/ending_name.h"
#include "apps/common/format.h"
#include "apps/common/language/places.h"
#include "apps/common/language/say.h"
#include "apps/common/phrases.h"
#include "board/fen.h"

typedef struct {
    Handout *handout;
    const Inquiry *inquiry;
    const TheoryRequest *request;
    const Findings *findings;
    const Summary *whole;
    const char *attacker, *defender;
} Page;

/* Never rounds to 0% or 100%, since those two decide what a fortress is. */
static char *format_share(double share, char text[FIGURE_SIZE]) {
    double percent = 100 * share;
    if (share <= 0 || share >= 1)
        snprintf(text, FIGURE_SIZE, "%.0f%%", percent);
    else if (percent < 0.1 || percent > 99.9)
        snprintf(text, FIGURE_SIZE, "%s", percent < 0.1 ? "<0.1%" : ">99.9%");
    else
        snprintf(text, FIGURE_SIZE, "%.1f%%", percent);
    return text;
}

#define PERCENT_TEXT(share) format_share(share, (char[FIGURE_SIZE]){0})
#define SHARE_TEXT(part, whole) PERCENT_TEXT(share_of(part, whole))
#define HELD_TEXT(defence) SHARE_TEXT((defence)->held, (defence)->placements)

static void print_title(const Page *page) {
    const Inquiry *inquiry = page->inquiry;
    const Filter *filter = &inquiry->filter;
    char title[LIST_SIZE];
    say_into(title, sizeof title, filter->calm ? "%s: calm positions" : "%s: all positions",
             ENDING_TEXT(&inquiry->material));
    list_add(title, WORD(", "),
             translated(!filter->to_move[BLACK] ? "Red to move"
                        : filter->to_move[RED]  ? "either side to move"
                                                : "Black to move"));
    for (int i = 0; i < filter->count; i++)
        list_add(title, WORD(", "),
                 condition_words(&filter->conditions[i], (char[PLACES_SIZE]){0}));
    list_add(title, WORD(", "),
             translated(inquiry->rules == RULES_ASIAN ? "Asian rules" : "simple rules"));
    handout_title(page->handout, title);
}

static void print_verdict(const Page *page) {
    Handout *handout = page->handout;
    const char *attacker = page->attacker;
    const char *defender = page->defender;
    switch (page->findings->reason) {
    case REASON_DEFENDER_WINS:
        handout_say(handout, TEXT_VERDICT,
                    "It depends: %s wins many of these positions. Ask again with --attacker %s.",
                    defender, side_name(opponent(page->inquiry->attacker)));
        break;
    case REASON_NO_WINS:
        handout_say(handout, TEXT_VERDICT,
                    summary_wins(page->whole) > 0 ? "A general draw (例和): %s hardly ever wins."
                                                  : "A general draw (例和): %s never wins.",
                    attacker);
        break;
    case REASON_FEW_WINS:
        handout_say(handout, TEXT_VERDICT,
                    "%s wins only in special positions (巧胜); as a rule it is a draw (例和).",
                    attacker);
        break;
    case REASON_FORTRESS:
        handout_say(handout, TEXT_VERDICT,
                    "A general draw (例和): %s has a fortress, and must reach it in time.",
                    defender);
        break;
    case REASON_NEAR_FORTRESS:
        handout_say(handout, TEXT_VERDICT,
                    "A general draw (例和): %s's best formation nearly always holds.", defender);
        break;
    case REASON_FOLLOWING_DEFENCE:
        handout_say(handout, TEXT_VERDICT,
                    "A general draw (例和): %s holds by following the soldier.", defender);
        break;
    case REASON_NO_DEFENCE:
        handout_say(handout, TEXT_VERDICT,
                    "A general win for %s (例胜): %s has no formation to rely on.", attacker,
                    defender);
        break;
    case REASON_SOLDIER_RANK:
        handout_say(handout, TEXT_VERDICT,
                    "It depends on the soldier's rank: the verdict is not the same on all.");
        break;
    case REASON_SOLDIER_POINT:
        handout_say(handout, TEXT_VERDICT,
                    "It depends on where the soldier stands: %s has a firm defence against some of "
                    "its points only.",
                    defender);
        break;
    case REASON_PLACEMENT:
        handout_say(
            handout, TEXT_VERDICT,
            "It depends on where %s's pieces stand: %s's best formation holds only at times.",
            attacker, defender);
        break;
    }
}

static const char *wins_label(Side side) {
    return translated(side == RED ? "Red wins" : "Black wins");
}

static void print_share(const Page *page, const char *label, uint64_t count, uint64_t by_rule) {
    static const int WIDTHS[] = {-10, 12, 6, -1, 0};
    char note[WORDS_SIZE] = "";
    if (by_rule > 0)
        say_into(note, sizeof note, "(%s by rule)", COUNT_TEXT(by_rule));
    handout_row(page->handout, false, WIDTHS,
                (const char *[]){label, COUNT_TEXT(count),
                                 SHARE_TEXT(count, page->whole->positions), note});
}

static void print_shares(const Page *page) {
    const Summary *whole = page->whole;
    Side attacker = page->inquiry->attacker;
    handout_text(page->handout, TEXT_LINE, "");
    print_share(page, wins_label(attacker), summary_wins(whole), whole->results[WON_BY_RULE]);
    print_share(page, WORD("Draws"), whole->results[DRAWN], 0);
    if (summary_losses(whole) > 0)
        print_share(page, wins_label(opponent(attacker)), summary_losses(whole),
                    whole->results[LOST_BY_RULE]);
}

/* English has the words of --expect, and Chinese the books' own. */
static const char *brief_verdict(GeneralVerdict verdict) {
    static const char *const TERMS[] = {"例胜", "例和", "巧胜", "视局面而定"};
    return speaking_chinese() ? TERMS[verdict] : verdict_name(verdict, RED);
}

static void print_by_soldier(const Page *page) {
    static const int WIDTHS[] = {-16, 9, 12, 9, -1, 0};
    const Inquiry *inquiry = page->inquiry;
    bool several = inquiry->material.count[inquiry->attacker][SOLDIER] > 1;
    bool started = false;
    for (int i = 0; i < SOLDIER_RANKS; i++) {
        const Summary *row = &page->findings->survey.by_soldier[i];
        if (row->positions == 0 || row->positions == page->whole->positions)
            continue;
        if (!started)
            handout_row(page->handout, true, WIDTHS,
                        (const char *[]){several ? translated("Rearmost soldier") : WORD("Soldier"),
                                         wins_label(inquiry->attacker), translated("Best defence"),
                                         WORD("Following"), WORD("Verdict")});
        started = true;
        char rank[WORDS_SIZE];
        char number[] = {(char)('0' + soldier_board_rank(inquiry, i)), '\0'};
        say_into(rank, sizeof rank, "rank %s, %s", PLACES_TEXT(number, inquiry->attacker),
                 translated(height_name(FIRST_SOLDIER_RANK + i)));
        handout_row(page->handout, false, WIDTHS,
                    (const char *[]){rank, SHARE_TEXT(summary_wins(row), row->positions),
                                     HELD_TEXT(&row->best), PERCENT_TEXT(row->following_share),
                                     brief_verdict(reason_verdict(reason_for(row, NULL)))});
    }
}

static void print_split(const Page *page) {
    const Split *split = &page->findings->split;
    Side side = piece_side(split->piece);
    for (int i = 0; split->found && i < 2; i++) {
        const Zone *zone = &split->zones[i];
        bool one = zone->first == zone->last;
        char lines[ZONE_TEXT_SIZE];
        handout_say(page->handout, TEXT_ITEM,
                    split->by_file
                        ? (one ? "%6s with a %s %s on file %s" : "%6s with a %s %s on files %s")
                        : (one ? "%6s with a %s %s on rank %s" : "%6s with a %s %s on ranks %s"),
                    HELD_TEXT(zone), translated(side_name(side)), piece_word(split->piece),
                    PLACES_TEXT(zone_write(split, i, lines), side));
    }
}

static void print_key_line(const Page *page) {
    const KeyLine *key = &page->findings->key_line;
    if (!key->found)
        return;
    char name[] = {key_line_name(key), '\0'};
    char line[WORDS_SIZE];
    if (key->is_file && key->line == FILES / 2)
        say_into(line, sizeof line, "the centre file");
    else
        say_into(line, sizeof line, key->is_file ? N_("file %s") : N_("rank %s"),
                 PLACES_TEXT(name, piece_side(key->piece)));
    handout_say(
        page->handout, TEXT_LINE,
        "The key is %s's %s on %s: with it there %s of the positions hold, and otherwise %s.",
        page->defender, piece_word(key->piece), line, HELD_TEXT(&key->on), HELD_TEXT(&key->off));
}

static void print_defence(const Page *page) {
    const Summary *whole = page->whole;
    Handout *handout = page->handout;
    Board best = defence_board(page->inquiry, &whole->best);
    handout_say(handout, TEXT_PARAGRAPH,
                whole->fortresses > 1 && !page->request->fortresses && !handout->html
                    ? "Fortresses: %s of %s's %s formations (--fortresses lists them)."
                    : "Fortresses: %s of %s's %s formations.",
                COUNT_TEXT(whole->fortresses), page->defender, COUNT_TEXT(whole->formations));
    if (whole->best.held == 0)
        return;
    handout_say(handout, TEXT_LINE,
                page->findings->split.found
                    ? "The best defence, %s, holds against %s of %s's placements:"
                    : "The best defence, %s, holds against %s of %s's placements.",
                FORMATION_TEXT(&best), HELD_TEXT(&whole->best), page->attacker);
    print_split(page);
    print_key_line(page);
    if (reason_verdict(page->findings->reason) != GENERAL_WIN && page->request->exceptions > 0 &&
        !page->request->fortresses)
        handout_diagram(handout, &best);
}

/* Neighbouring points of the soldier that have one reply share a row. */
static void print_replies(const Page *page) {
    const int widths[] = {speaking_chinese() ? -18 : -7, 6, -1, 0};
    const Defence *replies = page->findings->survey.replies;
    handout_say(page->handout, TEXT_PARAGRAPH,
                "With the right formation for each point of the soldier, %s holds %s:",
                page->defender, PERCENT_TEXT(page->whole->following_share));
    handout_row(page->handout, true, widths,
                (const char *[]){WORD("Soldier"), WORD("Holds"), WORD("Formation")});
    for (int point = 0; point < POINTS;) {
        Post post = {0};
        Defence sum = {.formation = replies[point].formation};
        do {
            post.points[point] = replies[point].placements > 0;
            sum.placements += replies[point].placements;
            sum.held += replies[point].held;
        } while (++point % FILES != 0 && replies[point].formation == sum.formation);
        if (sum.placements == 0)
            continue;
        Board board = defence_board(page->inquiry, &sum);
        handout_row(page->handout, false, widths,
                    (const char *[]){PLACES_TEXT(post_write(&post, (char[POST_TEXT_SIZE]){0}),
                                                 page->inquiry->attacker),
                                     HELD_TEXT(&sum),
                                     sum.held > 0 ? FORMATION_TEXT(&board) : WORD("none")});
    }
}

static void print_value(const Page *page, const Specimen *specimen) {
    char fen[FEN_SIZE];
    char words[WORDS_SIZE];
    const Board *board = &specimen->board;
    fen_write(board, fen);
    value_words(board, specimen->value,
                delays_of(page->inquiry->tables, board, specimen->value.result), words);
    if (page->handout->html) {
        handout_say(page->handout, TEXT_ITEM, "%s to move. %s.", side_title(board->to_move), words);
        handout_text(page->handout, TEXT_FEN, fen);
    } else {
        handout_say(page->handout, TEXT_ITEM, "%s  %s", fen, words);
    }
}

static void print_specimen(const Page *page, const Specimen *specimen) {
    handout_diagram(page->handout, &specimen->board);
    print_value(page, specimen);
}

static void print_longest(const Page *page) {
    Handout *handout = page->handout;
    const LateWins *late = &page->findings->late;
    if (page->findings->longest.found && handout->html) {
        handout_say(handout, TEXT_HEADING, "The longest win");
        print_specimen(page, &page->findings->longest);
    } else if (page->findings->longest.found) {
        handout_say(handout, TEXT_HEADING, "The longest win (xqtb line FEN plays it out):");
        print_value(page, &page->findings->longest);
    } else if (summary_wins(page->whole) > 0) {
        handout_say(handout, TEXT_PARAGRAPH,
                    "The longest win is not known: the DTM file was not generated.");
    }
    Value longest = page->findings->longest.value;
    if (page->findings->longest.found && is_by_rule(longest.result))
        handout_say(handout, TEXT_ITEM, "It takes %s, not counting those delays and their answers.",
                    distance_words(longest.dtm, (char[WORDS_SIZE]){0}));
    if (late->count > 0) {
        handout_say(handout, TEXT_PARAGRAPH,
                    "In %s of the wins (%s) the next capture is more than %d moves away, so the "
                    "move\nlimit would draw them. The furthest is %s:",
                    COUNT_TEXT(late->count), SHARE_TEXT(late->count, summary_wins(page->whole)),
                    limit_plies(page->inquiry->move_limit) / 2,
                    distance_words(late->furthest.value.dtc, (char[WORDS_SIZE]){0}));
        handout_text(handout, TEXT_FEN, fen_write(&late->furthest.board, (char[FEN_SIZE]){0}));
    }
}

static void print_exceptions(const Page *page) {
    const Findings *findings = page->findings;
    if (findings->exception_count == 0)
        return;
    handout_say(page->handout, TEXT_HEADING,
                verdict_is_drawn(reason_verdict(findings->reason))
                    ? "Exceptions, where %s wins against the firmest formations:"
                    : "Exceptions, where %s does not win:",
                page->attacker);
    for (int i = 0; i < findings->exception_count; i++)
        print_specimen(page, &findings->exceptions[i]);
}

/* A page has room for every diagram of a list. */
static void print_listed_board(const Page *page, size_t place, const Board *board) {
    if (page->handout->html || place < (size_t)page->request->exceptions)
        handout_diagram(page->handout, board);
    else
        handout_text(page->handout, TEXT_LINE, "");
}

static void print_group(const Page *page, const FortressGroup *group) {
    Side side = opponent(page->inquiry->attacker);
    char posted[LIST_SIZE] = "";
    char unposted[LIST_SIZE] = "";
    for (int slot = 0; slot < group->example.count[side]; slot++) {
        const Post *post = &group->posts[slot];
        Piece piece = group->example.at[group->example.points[side][slot]];
        if (post->free)
            list_add(unposted, WORD("; "), piece_word(piece));
        else
            list_add(posted, WORD("; "), post_words(piece, post, (char[LIST_SIZE]){0}));
    }
    if (*posted)
        handout_say(page->handout, TEXT_ITEM, "What matters: %s.", posted);
    if (*unposted)
        handout_say(page->handout, TEXT_ITEM, "Free to stand anywhere: %s.", unposted);
    handout_say(page->handout, TEXT_ITEM,
                group->mirrored ? "Formations, with the mirror image: %s. Placements: %s."
                                : "Formations: %s. Placements: %s.",
                COUNT_TEXT(group->fortresses), COUNT_TEXT(group->placements));
}

static void print_fortresses(const Page *page) {
    const Fortresses *fortresses = &page->findings->fortresses;
    uint64_t total = page->whole->fortresses;
    uint64_t left = total;
    handout_say(page->handout, TEXT_HEADING,
                total > 0 ? "Formations that hold against every placement: %s, the commonest first."
                          : "Formations that hold against every placement: %s.",
                COUNT_TEXT(total));
    if (fortresses->group_count > 0)
        handout_say(
            page->handout, TEXT_LINE,
            "A piece may take any point that is listed for it. A dash joins the corners of a box.");
    for (size_t i = 0; i < fortresses->group_count; i++) {
        print_listed_board(page, i, &fortresses->groups[i].example);
        print_group(page, &fortresses->groups[i]);
        left -= fortresses->groups[i].fortresses;
    }
    if (left > 0)
        handout_say(page->handout, TEXT_PARAGRAPH,
                    "Formations in further groups: %s (--limit all shows every one).",
                    COUNT_TEXT(left));
}

static void print_zugzwangs(const Page *page) {
    const Zugzwangs *zugzwangs = &page->findings->zugzwangs;
    if (zugzwangs->total > zugzwangs->count)
        handout_say(page->handout, TEXT_HEADING,
                    "Zugzwangs, where whoever moves does worse: %s, showing the first %s (--limit "
                    "all shows every one).",
                    COUNT_TEXT(zugzwangs->total), COUNT_TEXT(zugzwangs->count));
    else
        handout_say(page->handout, TEXT_HEADING, "Zugzwangs, where whoever moves does worse: %s.",
                    COUNT_TEXT(zugzwangs->total));
    for (size_t i = 0; i < zugzwangs->count; i++) {
        const Specimen *to_move = zugzwangs->first[i].to_move;
        print_listed_board(page, i, &to_move[RED].board);
        print_value(page, &to_move[RED]);
        print_value(page, &to_move[BLACK]);
    }
}

static void print_expectation(const Page *page) {
    static const char *const CLAIMS[][2] = {
        [EXPECT_WIN] = {"Expected a win for Red", "Expected a win for Red in every position"},
        [EXPECT_DRAW] = {"Expected a draw", "Expected a draw in every position"},
        [EXPECT_LOSS] = {"Expected a loss for Red", "Expected a loss for Red in every position"},
    };
    handout_say(page->handout, TEXT_HEADING,
                page->findings->as_expected ? "%s: confirmed." : "%s: not so. A counterexample:",
                translated(CLAIMS[page->request->expected][page->request->strict]));
    if (page->findings->counterexample.found)
        print_specimen(page, &page->findings->counterexample);
}

void findings_print(Handout *handout, const Inquiry *inquiry, const TheoryRequest *request,
                    const Findings *findings) {
    const Page page = {.handout = handout,
                       .inquiry = inquiry,
                       .request = request,
                       .findings = findings,
                       .whole = &findings->survey.whole,
                       .attacker = side_title(inquiry->attacker),
                       .defender = side_title(opponent(inquiry->attacker))};
    print_title(&page);
    print_verdict(&page);
    print_shares(&page);
    print_by_soldier(&page);
    print_defence(&page);
    if (findings->reason == REASON_FOLLOWING_DEFENCE || findings->reason == REASON_SOLDIER_POINT)
        print_replies(&page);
    print_longest(&page);
    print_exceptions(&page);
    if (request->fortresses)
        print_fortresses(&page);
    if (request->zugzwangs)
        print_zugzwangs(&page);
    if (request->expected != EXPECT_NOTHING)
        print_expectation(&page);
    if (request->studies > 0)
        studies_print(handout, &findings->studies, request->studies);
}
