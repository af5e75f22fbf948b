/* A group grows from the commonest fortress that has none yet: piece by piece, a post takes in each
 * point on which the piece holds wherever the others stand within theirs. */
#include "study/theory/fortresses.h"

#include "platform/amounts.h"
#include "study/theory/formation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A late group may be commoner than an early one, so a short list is cut from one this long. */
enum { LEAST_GROUPS = 200 };

typedef struct {
    const FormationSurvey *survey;
    Formations formations;
    bool *grouped; /* by formation */
} Grouping;

/* The product of each piece's points. */
typedef struct {
    int pieces;
    Piece piece[MAX_PIECES];
    int count[MAX_PIECES];
    Point points[MAX_PIECES][POINTS];
} Box;

typedef struct {
    bool broken, occurs;
    uint64_t fortresses, placements; /* that have no group yet */
} BoxCount;

typedef enum { LOOK, CLAIM } BoxVisit;

static void count_member(Grouping *grouping, const Box *box, const int *digits, BoxVisit visit,
                         BoxCount *count) {
    Board board;
    board_clear(&board, RED);
    for (int slot = 0; slot < box->pieces; slot++) {
        Point point = box->points[slot][digits[slot]];
        if (board.at[point] != NO_PIECE)
            return;
        board_put(&board, box->piece[slot], point);
    }
    uint64_t number = formation_number(&grouping->formations, &board);
    const Defence *defence = &grouping->survey->defences[number];
    count->broken = defence->held < defence->placements;
    count->occurs |= defence->placements > 0;
    if (defence_is_fortress(&grouping->survey->whole, defence) && !grouping->grouped[number]) {
        count->fortresses++;
        count->placements += defence->placements;
        grouping->grouped[number] = visit == CLAIM;
    }
}

/* It stops at the first formation that can be broken. */
static BoxCount count_box(Grouping *grouping, const Box *box, BoxVisit visit) {
    BoxCount count = {0};
    int digits[MAX_PIECES] = {0};
    for (int slot = 0; slot < box->pieces && !count.broken;) {
        count_member(grouping, box, digits, visit, &count);
        for (slot = 0; slot < box->pieces && ++digits[slot] == box->count[slot]; slot++)
            digits[slot] = 0;
    }
    return count;
}

static void widen(Grouping *grouping, Box *box, int slot) {
    Box slice = *box;
    slice.count[slot] = 1;
    for (int point = 0; point < POINTS; point++) {
        if (point == box->points[slot][0] || !piece_fits(box->piece[slot], (Point)point))
            continue;
        slice.points[slot][0] = (Point)point;
        BoxCount count = count_box(grouping, &slice, LOOK);
        if (count.occurs && !count.broken)
            box->points[slot][box->count[slot]++] = (Point)point;
    }
}

/* The piece that is widened first gets the most room, so each is tried as the first. */
static Box widest_box(Grouping *grouping, const Board *seed) {
    Side side = grouping->formations.side;
    Box start = {.pieces = seed->count[side]};
    for (int slot = 0; slot < start.pieces; slot++) {
        start.points[slot][start.count[slot]++] = seed->points[side][slot];
        start.piece[slot] = seed->at[seed->points[side][slot]];
    }
    Box widest = start;
    uint64_t most = 0;
    for (int first = 0; first < start.pieces; first++) {
        Box box = start;
        for (int turn = 0; turn < box.pieces; turn++)
            widen(grouping, &box, (first + turn) % box.pieces);
        uint64_t placements = count_box(grouping, &box, LOOK).placements;
        if (placements > most) {
            most = placements;
            widest = box;
        }
    }
    return widest;
}

static Post post_of(const Box *box, int slot) {
    Post post = {.free = box->count[slot] > 1};
    bool taken[POINTS] = {0};
    for (int i = 0; i < box->count[slot]; i++)
        post.points[box->points[slot][i]] = true;
    for (int other = 0; other < box->pieces; other++)
        taken[box->points[other][0]] |= box->count[other] == 1;
    for (int point = 0; point < POINTS; point++)
        if (piece_fits(box->piece[slot], (Point)point) && !post.points[point] && !taken[point])
            post.free = false;
    return post;
}

static FortressGroup group_from(Grouping *grouping, const Defence *seed) {
    FortressGroup group = {.example = formation_board(&grouping->formations, seed->formation)};
    Box box = widest_box(grouping, &group.example);
    BoxCount own = count_box(grouping, &box, CLAIM);
    for (int slot = 0; slot < box.pieces; slot++)
        group.posts[slot] = post_of(&box, slot);
    for (int slot = 0; slot < box.pieces; slot++)
        for (int i = 0; i < box.count[slot]; i++)
            box.points[slot][i] = point_mirrored(box.points[slot][i]);
    BoxCount image = {0};
    if (!count_box(grouping, &box, LOOK).broken)
        image = count_box(grouping, &box, CLAIM);
    group.mirrored = image.fortresses > 0;
    group.fortresses = own.fortresses + image.fortresses;
    group.placements = own.placements + image.placements;
    return group;
}

static int descending(uint64_t a, uint64_t b) {
    return (a < b) - (a > b);
}

static int commonest_defence_first(const void *one, const void *other) {
    const Defence *a = one;
    const Defence *b = other;
    int order = descending(a->placements, b->placements);
    return order != 0 ? order : descending(b->formation, a->formation);
}

static int commonest_group_first(const void *one, const void *other) {
    const FortressGroup *a = one;
    const FortressGroup *b = other;
    int order = descending(a->placements, b->placements);
    return order != 0 ? order : memcmp(a->example.at, b->example.at, POINTS);
}

static bool make_groups(Grouping *grouping, size_t most, Fortresses *fortresses, Fault *fault) {
    for (uint64_t i = 0; i < grouping->survey->whole.fortresses && fortresses->group_count < most;
         i++) {
        if (grouping->grouped[fortresses->each[i].formation])
            continue;
        if (!MAKE_ROOM(fortresses->groups, fortresses->group_count))
            return FAIL_MEMORY(fault);
        fortresses->groups[fortresses->group_count++] = group_from(grouping, &fortresses->each[i]);
    }
    if (fortresses->group_count > 1)
        qsort(fortresses->groups, fortresses->group_count, sizeof(FortressGroup),
              commonest_group_first);
    return true;
}

bool fortresses_find(const Inquiry *inquiry, const FormationSurvey *survey, size_t limit,
                     Fortresses *fortresses, Fault *fault) {
    *fortresses = (Fortresses){.each = calloc(survey->whole.fortresses + 1, sizeof(Defence))};
    Grouping grouping = {survey, formations_of(&inquiry->material, opponent(inquiry->attacker)),
                         calloc(survey->defence_count, sizeof(bool))};
    bool ok = (fortresses->each && grouping.grouped) || FAIL_MEMORY(fault);
    if (ok) {
        size_t count = 0;
        for (uint64_t i = 0; i < survey->defence_count; i++)
            if (defence_is_fortress(&survey->whole, &survey->defences[i]))
                fortresses->each[count++] = survey->defences[i];
        qsort(fortresses->each, count, sizeof(Defence), commonest_defence_first);
        ok = make_groups(&grouping, limit > LEAST_GROUPS ? limit : LEAST_GROUPS, fortresses, fault);
    }
    if (fortresses->group_count > limit)
        fortresses->group_count = limit;
    free(grouping.grouped);
    return ok;
}

void fortresses_free(Fortresses *fortresses) {
    free(fortresses->each);
    free(fortresses->groups);
}

static bool has_all(const bool points[POINTS], Point corner, int files, int ranks) {
    if (file_of(corner) + files > FILES || rank_of(corner) + ranks > RANKS)
        return false;
    for (int i = 0; i < files * ranks; i++)
        if (!points[corner + point_at(i % files, i / files)])
            return false;
    return true;
}

char *post_write(const Post *post, char text[POST_TEXT_SIZE]) {
    Post left = *post;
    char *end = text;
    *end = '\0';
    for (int i = 0; i < POINTS; i++) {
        Point corner = point_at(i / RANKS, i % RANKS);
        int width = 0;
        int height = 0;
        for (int files = 1; has_all(left.points, corner, files, 1); files++)
            for (int ranks = 1; has_all(left.points, corner, files, ranks); ranks++)
                if (files * ranks > width * height) {
                    width = files;
                    height = ranks;
                }
        for (int j = 0; j < width * height; j++)
            left.points[corner + point_at(j % width, j / width)] = false;
        if (width > 0)
            end += sprintf(end, "%s%c%d", end == text ? "" : ",", 'a' + file_of(corner),
                           rank_of(corner));
        if (width * height > 1)
            end += sprintf(end, "-%c%d", 'a' + file_of(corner) + width - 1,
                           rank_of(corner) + height - 1);
    }
    return text;
}
