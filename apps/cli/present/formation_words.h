/* Pieces and their places, in the words of the language that is spoken. */
#ifndef APPS_CLI_PRESENT_FORMATION_WORDS_H
#define APPS_CLI_PRESENT_FORMATION_WORDS_H

#include "apps/common/format.h"
#include "apps/common/language/places.h"
#include "study/theory/fortresses.h"

enum { LIST_SIZE = MAX_PIECES * (POST_TEXT_SIZE + FIGURE_SIZE) };

/* Appends an item, after the separator unless it is the first. */
void list_add(char list[LIST_SIZE], const char *separator, const char *item);

/* In English as it is typed. In Chinese 高兵, or 兵在六线. */
const char *condition_words(const Condition *condition, char text[PLACES_SIZE]);

/* "ke9 ae8", or in Chinese 将5路1线，花心士. The text must start empty, as must the next. */
const char *formation_words(const Board *board, char text[LIST_SIZE]);
#define FORMATION_TEXT(board) formation_words(board, (char[LIST_SIZE]){0})

/* "elephant a7,e7", or in Chinese 1路边象或中象. */
const char *post_words(Piece piece, const Post *post, char text[LIST_SIZE]);

#endif
