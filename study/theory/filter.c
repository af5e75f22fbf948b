#include "study/theory/filter.h"

#include "board/fen.h"
#include "board/notation/unicode.h"
#include "study/theory/calm.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { ANY = -1 };

typedef struct {
    int file, rank; /* either may be ANY */
} Corner;

static const struct {
    const char *name; /* NULL where a condition gives the ranks instead */
    int first_rank, last_rank;
} heights[HEIGHTS] = {
    [HEIGHT_HIGH] = {N_("high"), 5, 6},     [HEIGHT_LOW] = {N_("low"), 7, 8},
    [HEIGHT_BOTTOM] = {N_("bottom"), 9, 9}, [HEIGHT_HOME] = {N_("home"), 0, 4},
    [HEIGHT_BANK] = {NULL, 5, 5},           [HEIGHT_ACROSS] = {NULL, 5, 9},
};

const char *height_name(int rank) {
    int height = 0;
    while (rank < heights[height].first_rank || rank > heights[height].last_rank)
        height++;
    return heights[height].name;
}

static bool mark_height(const char *place, Condition *condition) {
    for (int height = 0; height <= HEIGHT_HOME; height++) {
        if (strcmp(place, heights[height].name) != 0)
            continue;
        for (int point = 0; point < POINTS; point++) {
            int rank = rank_of(point_seen_by(piece_side(condition->piece), (Point)point));
            condition->points[point] |= strcmp(height_name(rank), place) == 0;
        }
        return true;
    }
    return false;
}

/* Reads a point, a file or a rank, and steps past it. */
static bool read_corner(const char **text, Corner *corner) {
    *corner = (Corner){ANY, ANY};
    if (**text >= 'a' && **text < 'a' + FILES)
        corner->file = *(*text)++ - 'a';
    if (**text >= '0' && **text < '0' + RANKS)
        corner->rank = *(*text)++ - '0';
    return corner->file != ANY || corner->rank != ANY;
}

static bool between(int value, int one_end, int other_end) {
    return one_end == ANY || (value - one_end) * (value - other_end) <= 0;
}

static bool mark_range(const char *place, Condition *condition) {
    Corner from;
    if (!read_corner(&place, &from))
        return false;
    Corner to = from;
    if (*place == '-') {
        place++;
        read_corner(&place, &to);
    }
    if (*place || (from.file == ANY) != (to.file == ANY) || (from.rank == ANY) != (to.rank == ANY))
        return false;
    for (int point = 0; point < POINTS; point++)
        condition->points[point] |= between(file_of((Point)point), from.file, to.file) &&
                                    between(rank_of((Point)point), from.rank, to.rank);
    return true;
}

/* Cuts `places` up as it goes. */
static bool mark_places(char *places, Condition *condition, Fault *fault) {
    while (places) {
        const char *place = text_tidy(text_cut(&places, ','));
        if (!mark_height(place, condition) && !mark_range(place, condition))
            return FAIL(fault, FAULT_INPUT,
                        "'%s' is no place: give a point (e7), a rank (0-9), a file (a-i), a range "
                        "(5-6, a-d, d7-f9), or home, high, low or bottom",
                        QUOTED(place));
    }
    return true;
}

/* Reads one letter for each piece that is wanted, up to the "=", and steps past that. */
static bool read_pieces(char **text, Condition *condition) {
    condition->piece = piece_read(**text);
    for (; condition->piece && piece_read(**text) == condition->piece; ++*text)
        condition->least++;
    return condition->piece && *(*text)++ == '=';
}

static bool can_be_met(const Condition *condition, const Material *material, Fault *fault) {
    Side side = piece_side(condition->piece);
    Kind kind = piece_kind(condition->piece);
    char name[MATERIAL_NAME_SIZE];
    if (material->count[side][kind] < condition->least)
        return FAIL(fault, FAULT_INPUT,
                    material->count[side][kind] ? "%s: %s has too few %s %ss"
                                                : "%s: %s has no %s %s (capitals are Red's pieces)",
                    condition->text, material_name(material, name), AS_SIDE(side),
                    AS_PIECE(piece_of(side, kind)));
    for (int point = 0; point < POINTS; point++)
        if (condition->points[point] && piece_fits(condition->piece, (Point)point))
            return true;
    return FAIL(fault, FAULT_INPUT, "%s: a %s %s can never stand there", condition->text,
                AS_SIDE(side), AS_PIECE(piece_of(side, kind)));
}

bool filter_add(Filter *filter, const Material *material, const char *text, Fault *fault) {
    if (filter->count == MAX_CONDITIONS)
        return FAIL(fault, FAULT_INPUT, "more than %d conditions on pieces", MAX_CONDITIONS);
    char copy[CONDITION_TEXT_SIZE];
    if (snprintf(copy, sizeof copy, "%s", text) >= (int)sizeof copy)
        return FAIL(fault, FAULT_INPUT, "'%s' is longer than %d bytes", QUOTED(text),
                    CONDITION_TEXT_SIZE - 1);

    Condition condition = {0};
    char *rest = text_tidy(copy);
    text_safe(rest, condition.text, sizeof condition.text);
    if (!read_pieces(&rest, &condition))
        return FAIL(fault, FAULT_INPUT,
                    "'%s' is not PIECE=PLACES, with the piece's letter as in a FEN: P=5, n=e7",
                    condition.text);
    for (char *letter = rest; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    if (!mark_places(rest, &condition, fault) || !can_be_met(&condition, material, fault))
        return false;
    filter->conditions[filter->count++] = condition;
    return true;
}

static bool add_soldiers(Filter *filter, const Material *material, Side side, int count,
                         const char *places, Fault *fault) {
    char text[2 * CONDITION_TEXT_SIZE]; /* so that filter_add sees what is too long */
    (void)snprintf(text, sizeof text, "%.*s=%s", count, side == RED ? "PPPPP" : "ppppp", places);
    return filter_add(filter, material, text, fault);
}

bool filter_add_soldiers(Filter *filter, const Material *material, const char *places,
                         Fault *fault) {
    Side side = material->count[RED][SOLDIER] > 0 ? RED : BLACK;
    char name[MATERIAL_NAME_SIZE];
    if (material->count[side][SOLDIER] == 0)
        return FAIL(fault, FAULT_INPUT, "%s has no soldier", material_name(material, name));
    return add_soldiers(filter, material, side, material->count[side][SOLDIER], places, fault);
}

static const char *places_of(Height height, Side side, char ranks[CONDITION_TEXT_SIZE]) {
    if (heights[height].name)
        return heights[height].name;
    int first = side == RED ? heights[height].first_rank : RANKS - 1 - heights[height].last_rank;
    int last = first + heights[height].last_rank - heights[height].first_rank;
    (void)snprintf(ranks, CONDITION_TEXT_SIZE, first == last ? "%d" : "%d-%d", first, last);
    return ranks;
}

bool filter_add_heights(Filter *filter, const Ending *ending, Fault *fault) {
    for (int side = 0; side < SIDES; side++) {
        Piece central = ending->in_centre[side];
        if (central != NO_PIECE && !filter_add(filter, &ending->material,
                                               (char[]){piece_letter(central), '=', 'e', 0}, fault))
            return false;
        for (int height = 0; height < HEIGHTS; height++) {
            int count = ending->soldiers[side][height];
            if (count > 0 &&
                !add_soldiers(filter, &ending->material, (Side)side, count,
                              places_of((Height)height, (Side)side, (char[CONDITION_TEXT_SIZE]){0}),
                              fault))
                return false;
        }
    }
    return true;
}

void filter_add_formation(Filter *filter, const Board *formation, Side side) {
    for (int kind = 0; kind < KINDS; kind++) {
        Condition condition = {.piece = piece_of(side, (Kind)kind)};
        for (int point = 0; point < POINTS; point++) {
            condition.points[point] = formation->at[point] == condition.piece;
            condition.least += condition.points[point];
        }
        if (condition.least > 0)
            filter->conditions[filter->count++] = condition;
    }
}

bool filter_conditions_hold(const Filter *filter, const Board *board, bool mirrored) {
    for (int i = 0; i < filter->count; i++) {
        const Condition *condition = &filter->conditions[i];
        Side side = piece_side(condition->piece);
        int found = 0;
        for (int slot = 0; slot < board->count[side]; slot++) {
            Point point = board->points[side][slot];
            found += board->at[point] == condition->piece &&
                     condition->points[mirrored ? point_mirrored(point) : point];
        }
        if (found < condition->least)
            return false;
    }
    return true;
}

bool filter_admits(const Filter *filter, const Board *board) {
    return filter->calm ? board_is_calm(board) : board_is_legal(board, NULL);
}
