/* A formation is a placement of all one side's pieces. Mirror images have numbers of their own. */
#ifndef STUDY_THEORY_FORMATION_H
#define STUDY_THEORY_FORMATION_H

#include "study/theory/inquiry.h"

typedef struct {
    Side side;
    int group_count;
    Group groups[MAX_GROUPS];
    uint64_t size; /* some numbers put two pieces on one point */
} Formations;

Formations formations_of(const Material *material, Side side);

uint64_t formation_number(const Formations *formations, const Board *board);
uint64_t formation_mirrored(const Formations *formations, uint64_t number);

/* Adds a formation's pieces, and returns false if one of the points is taken. */
bool formation_put(const Formations *formations, uint64_t number, Board *board);

/* A board with this formation and nothing else. */
Board formation_board(const Formations *formations, uint64_t number);

/* The same inquiry, about just one formation of the defender's. */
Inquiry inquiry_with_formation(const Inquiry *inquiry, uint64_t formation);

/* "ke9 ae8 af9": each piece's FEN letter and point, in the order of its slots. Returns `text`. */
enum { PIECES_TEXT_SIZE = 4 * MAX_PIECES * SIDES };
char *pieces_write(const Board *board, char text[PIECES_TEXT_SIZE]);
#define PIECES_TEXT(board) pieces_write(board, (char[PIECES_TEXT_SIZE]){0})

#endif
