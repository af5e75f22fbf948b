#include "apps/cli/present/formation_words.h"

#include "apps/common/language/say.h"
#include "study/theory/formation.h"

#include <string.h>

void list_add(char list[LIST_SIZE], const char *separator, const char *item) {
    if (*list)
        text_append(list, LIST_SIZE, (Excerpt){separator, strlen(separator)});
    text_append(list, LIST_SIZE, (Excerpt){item, strlen(item)});
}

static bool is_height(const char *places) {
    for (int rank = 0; rank < RANKS; rank++)
        if (strcmp(places, height_name(rank)) == 0)
            return true;
    return false;
}

const char *condition_words(const Condition *condition, char text[PLACES_SIZE]) {
    if (!speaking_chinese())
        return condition->text;
    const char *piece = piece_word(condition->piece);
    const char *typed = strchr(condition->text, '=') + 1;
    Post post = {0};
    memcpy(post.points, condition->points, sizeof post.points);
    const char *places = typed[strspn(typed, "abcdefghi0123456789,-")]
                             ? post_write(&post, (char[POST_TEXT_SIZE]){0})
                             : typed;
    if (piece_kind(condition->piece) == SOLDIER && is_height(typed))
        snprintf(text, PLACES_SIZE, "%s%s", translated(typed), piece);
    else
        say_into(text, PLACES_SIZE, "%s on %s", piece,
                 PLACES_TEXT(places, piece_side(condition->piece)));
    return condition->least > 1
               ? say_into(text, PLACES_SIZE, "%s (%d pieces)", text, condition->least)
               : text;
}

static bool is_guard(Piece piece) {
    return piece_kind(piece) == ADVISOR || piece_kind(piece) == ELEPHANT;
}

/* Players have a name for each point of an advisor or elephant. The file tells left from right. */
static void add_guard_in_chinese(char text[LIST_SIZE], Piece piece, Point point) {
    Side side = piece_side(piece);
    int rank = rank_of(point_seen_by(side, point));
    bool advisor = piece_kind(piece) == ADVISOR;
    if (file_of(point) == FILES / 2) {
        list_add(text, "", advisor ? "花心" : "中");
    } else {
        char file[] = {(char)('a' + file_of(point)), '\0'};
        list_add(text, "", PLACES_TEXT(file, side));
        list_add(text, "", rank == 0 ? "底" : advisor ? "羊角" : rank == 2 ? "边" : "高");
    }
    list_add(text, "", piece_word(piece));
}

const char *formation_words(const Board *board, char text[LIST_SIZE]) {
    if (!speaking_chinese())
        return pieces_write(board, text);
    for (Side side = RED; side <= BLACK; side++)
        for (int slot = 0; slot < board->count[side]; slot++) {
            Point point = board->points[side][slot];
            char name[] = {(char)('a' + file_of(point)), (char)('0' + rank_of(point)), '\0'};
            list_add(text, WORD(", "), "");
            if (is_guard(board->at[point])) {
                add_guard_in_chinese(text, board->at[point], point);
            } else {
                list_add(text, "", piece_word(board->at[point]));
                list_add(text, "", PLACES_TEXT(name, side));
            }
        }
    return text;
}

const char *post_words(Piece piece, const Post *post, char text[LIST_SIZE]) {
    if (!speaking_chinese() || !is_guard(piece)) {
        list_add(text, "", piece_word(piece));
        list_add(text, " ",
                 PLACES_TEXT(post_write(post, (char[POST_TEXT_SIZE]){0}), piece_side(piece)));
        return text;
    }
    for (int point = 0; point < POINTS; point++)
        if (post->points[point]) {
            list_add(text, "或", "");
            add_guard_in_chinese(text, piece, (Point)point);
        }
    return text;
}
