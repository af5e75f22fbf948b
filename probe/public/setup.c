#include "probe/public/setup.h"

#include "board/fen.h"
#include "platform/thread.h"
#include "probe/catalogue.h"

/* A key's four bits can count these, and a side's slots can hold them. */
enum { MOST_PIECES = 15 };

/* Each bit may be claimed by one piece. A soldier short of the river claims its side's file, and a
 * piece that cannot stand where it does claims the bit that is taken from the start. */
enum { FORBIDDEN = 1 << SIDES * FILES };

#define EACH_COUNT(bits) ((MaterialKey)(bits)*0x1111111111111111U)

/* The rules as tables, worked out once: where pieces stand cannot be predicted by a branch. */
static struct {
    Piece piece_of_letter[UINT8_MAX + 1];
    uint32_t claims[PIECE_CODES][POINTS];
    MaterialKey headroom; /* added to a key, it carries any count that is too high to 8 */
} known;

static void work_out_rules(void) {
    for (int point = 0; point < POINTS; point++)
        known.claims[NO_PIECE][point] = FORBIDDEN;
    for (int letter = 0; letter <= UINT8_MAX; letter++)
        known.piece_of_letter[letter] = piece_read((char)letter);
    for (int side = 0; side < SIDES; side++)
        for (int kind = 0; kind < KINDS; kind++) {
            Piece piece = piece_of((Side)side, (Kind)kind);
            known.headroom += (7 - kind_limit((Kind)kind)) * piece_key(piece);
            for (int point = 0; point < POINTS; point++)
                if (!piece_fits(piece, (Point)point))
                    known.claims[piece][point] = FORBIDDEN;
                else if (kind == SOLDIER && !across_river((Side)side, (Point)point))
                    known.claims[piece][point] = 1U << (side * FILES + file_of((Point)point));
        }
}

bool board_set_up_quickly(Board *board, const xqtb_piece *pieces, size_t count, Side to_move) {
    static atomic_bool worked_out;
    static const Board EMPTY;
    run_once(&worked_out, work_out_rules);
    if (count > MOST_PIECES)
        return false;
    *board = EMPTY;
    board->to_move = (uint8_t)to_move;

    MaterialKey key = 0;
    uint32_t claimed = FORBIDDEN;
    uint32_t clashes = 0;
    unsigned last_slots = 0; /* a byte for each side, so that they stay in a register */
    for (size_t i = 0; i < count; i++) {
        Point point = pieces[i].point;
        Piece piece = known.piece_of_letter[(uint8_t)pieces[i].letter];
        if (point >= POINTS)
            return false;
        clashes |= (claimed & known.claims[piece][point]) | board->at[point];
        claimed |= known.claims[piece][point];
        key += piece_key(piece);
        unsigned shift = 8 * piece_side(piece);
        unsigned follows_king = piece_kind(piece) != KING;
        last_slots += follows_king << shift;
        board->points[piece_side(piece)][(uint8_t)(last_slots >> shift) * follows_king] = point;
        board->at[point] = piece;
    }
    board->count[RED] = (uint8_t)(last_slots + 1);
    board->count[BLACK] = (uint8_t)((last_slots >> 8) + 1);

    MaterialKey kings = piece_key(piece_of(RED, KING)) + piece_key(piece_of(BLACK, KING));
    return !clashes && (key & kings) == kings &&
           !((key | (key + known.headroom)) & EACH_COUNT(8)) &&
           !board_in_check(board, opponent(to_move));
}
