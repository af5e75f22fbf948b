/* A WXF or Chinese move is read into a pattern, and the pattern is held against every move of the
 * position: that way one rule serves all the forms, and a text that fits two moves is noticed. */
#include "board/notation/notation.h"

#include "board/fen.h"
#include "board/notation/algebraic.h"
#include "board/notation/characters.h"
#include "board/notation/relative.h"

#include <ctype.h>
#include <string.h>

typedef enum {
    PLACE_ANY,
    PLACE_FRONT,
    PLACE_MIDDLE,
    PLACE_REAR,
    PLACE_NUMBERED,
} Ordinal;

typedef struct {
    Kind kind;
    int file; /* 0 if it is not given */
    Ordinal place;
    int number;   /* of PLACE_NUMBERED */
    bool by_sign; /* the place is a + or - beside a letter */
    Direction direction;
    int target;
    bool written_for[SIDES];
} Pattern;

/* As they are written: a rank may be 0 to 10. */
typedef struct {
    int files[2], ranks[2];
} Coordinates;

enum { MIN_RUNES = 4, MAX_RUNES = 5, MAX_MOVE_BYTES = 48 };

static int number_of(Rune rune) {
    return rune >= '1' && rune <= '9' ? (int)(rune - '0') : character_number(rune);
}

static bool kind_of(Rune rune, Kind *kind) {
    Piece piece = rune < 0x80 ? piece_read((char)rune) : NO_PIECE;
    if (piece == NO_PIECE)
        return character_kind(rune, kind);
    *kind = piece_kind(piece);
    return true;
}

static Ordinal place_of(Rune rune) {
    if (rune_index("+前", rune) >= 0)
        return PLACE_FRONT;
    if (rune_index("-后後", rune) >= 0)
        return PLACE_REAR;
    return rune_index("中", rune) >= 0 ? PLACE_MIDDLE : PLACE_ANY;
}

static bool direction_of(Rune rune, Direction *direction) {
    static const char *const forms[] = {"+进進", "-退", "=.平"};
    for (*direction = FORWARD; *direction <= SIDEWAYS; ++*direction)
        if (rune_index(forms[*direction], rune) >= 0)
            return true;
    return false;
}

/* Reads the two characters that say which piece moves. If neither is a piece, it is a soldier. */
static bool read_mover(Rune first, Rune second, Pattern *pattern) {
    pattern->kind = SOLDIER;
    bool piece_first = kind_of(first, &pattern->kind);
    bool piece_second = !piece_first && kind_of(second, &pattern->kind);
    pattern->file = number_of(second);
    pattern->place = place_of(first) != PLACE_ANY ? place_of(first) : place_of(second);
    pattern->by_sign = (piece_first || piece_second) && first < 0x80 && second < 0x80;

    if (piece_first) /* C2, C+ */
        return pattern->file != 0 || pattern->place != PLACE_ANY;
    if (place_of(first) != PLACE_ANY) /* 前炮, 前七, ++ */
        return piece_second || pattern->file != 0 || (second == first && first < 0x80);
    if (number_of(first) == 0)
        return false;
    if (pattern->place != PLACE_ANY) { /* 7+ */
        pattern->file = number_of(first);
        return true;
    }
    pattern->place = PLACE_NUMBERED; /* 二兵, 27 */
    pattern->number = number_of(first);
    return pattern->kind == SOLDIER && (piece_second || pattern->file != 0);
}

/* People mix the sides' characters, and type 2 for 二, so either sign alone proves nothing. Both
 * together mean that a move is missing or that the wrong side is to move. */
static bool is_written_for(const Rune *runes, int count, Side side) {
    return (character_belongs_to(runes[0], side) || character_belongs_to(runes[1], side)) &&
           (character_number(runes[count - 1]) != 0) == (side == RED);
}

static bool read_pattern(const char *text, Pattern *pattern) {
    Rune runes[MAX_RUNES + 1] = {0};
    int count = 0;
    while (*text && count <= MAX_RUNES)
        runes[count++] = rune_next(&text);
    *pattern = (Pattern){0};
    if (count < MIN_RUNES || count > MAX_RUNES || !read_mover(runes[0], runes[1], pattern))
        return false;
    if (count == MAX_RUNES) { /* 前兵七平六 */
        if (pattern->file != 0 || number_of(runes[2]) == 0)
            return false;
        pattern->file = number_of(runes[2]);
    }
    for (Side side = RED; side <= BLACK; side++)
        pattern->written_for[side] = is_written_for(runes, count, side);
    pattern->target = number_of(runes[count - 1]);
    return pattern->target != 0 && direction_of(runes[count - 2], &pattern->direction);
}

/* X2.4, Pt-5 or Tg4/1, which is Chinese notation in other letters. */
static bool read_vietnamese(const char *text, Pattern *pattern) {
    static const char letters[] = "xmpbcstv";
    static const Kind kinds[] = {ROOK,    HORSE,   CANNON,   SOLDIER,
                                 SOLDIER, ADVISOR, ELEPHANT, ELEPHANT};
    int letter = rune_index(letters, (Rune)tolower((unsigned char)*text));
    if (letter < 0)
        return false;
    bool king = text_matches_for(text, "tg", 2);
    *pattern = (Pattern){.kind = king ? KING : kinds[letter]};
    for (text += king ? 2 : 1; isalnum((unsigned char)*text); text++) {
        int place = rune_index("tgs", (Rune)tolower((unsigned char)*text));
        if (place >= 0 && pattern->place == PLACE_ANY)
            pattern->place = (Ordinal)(PLACE_FRONT + place);
        else if (number_of((Rune)*text) != 0 && pattern->file == 0)
            pattern->file = number_of((Rune)*text);
        else
            return false;
    }
    int direction = rune_index("./-", (Rune)*text);
    if (direction < 0 || (pattern->file == 0 && pattern->place == PLACE_ANY))
        return false;
    pattern->direction = (Direction)direction;
    pattern->target = number_of((Rune)text[1]);
    return pattern->target != 0 && text[2] == '\0';
}

/* Vietnamese takes the place of WXF, whose signs it uses for other things. */
static bool read_relative(const char *text, Script script, Pattern *pattern) {
    if (script == SCRIPT_VIETNAMESE && (unsigned char)*text < 0x80)
        return read_vietnamese(text, pattern);
    return read_pattern(text, pattern);
}

static bool fits_place(const Pattern *pattern, const RelativeMove *move) {
    if (pattern->place == PLACE_ANY)
        return true;
    if (move->stack == 1)
        return false;
    /* Of four or five soldiers, some write P+ for the first and the older WXF for the second. */
    int reach = pattern->by_sign && move->stack > 3 ? 1 : 0;
    switch (pattern->place) {
    case PLACE_FRONT:
        return move->place <= 1 + reach;
    case PLACE_REAR:
        return move->place >= move->stack - reach;
    case PLACE_MIDDLE:
        return 2 * move->place == move->stack + 1;
    default:
        return pattern->number == (pattern->file != 0 ? move->place : move->serial);
    }
}

static bool fits_mover(const Pattern *pattern, const RelativeMove *move) {
    return move->kind == pattern->kind && (pattern->file == 0 || move->file == pattern->file) &&
           fits_place(pattern, move);
}

static bool fits(const Pattern *pattern, const RelativeMove *move) {
    return move->direction == pattern->direction && move->target == pattern->target &&
           fits_mover(pattern, move);
}

/* Whether the move would be legal if kings did not matter. */
static bool is_possible(const Board *board, Move move) {
    bool own_piece = is_capture(board, move) && piece_side(board->at[move.to]) == board->to_move;
    return !own_piece && board_reaches(board, move);
}

/* Says why the mover's own piece may not make this move. */
static bool refuse_move(const Board *board, Move move, const char *text, Fault *fault) {
    MessageArgument side = AS_SIDE(board->to_move);
    if (is_possible(board, move))
        return FAIL(fault, FAULT_ILLEGAL, "%s: it leaves the %s king in check, or facing the other",
                    text, side);
    return FAIL(fault, FAULT_ILLEGAL, "%s: the %s %s cannot go there", text, side,
                AS_PIECE(board->at[move.from]));
}

/* Says why no legal move fits. */
static bool refuse_pattern(const Board *board, const Pattern *pattern, const char *text,
                           Fault *fault) {
    bool piece_found = false;
    Move nearest = {0, 0};
    for (int slot = 0; slot < board->count[board->to_move]; slot++)
        for (int to = 0; to < POINTS; to++) {
            Move move = {board->points[board->to_move][slot], (Point)to};
            RelativeMove relative = relative_move(board, move);
            if (fits(pattern, &relative) && is_possible(board, move))
                return refuse_move(board, move, text, fault);
            if (move.from == move.to && fits_mover(pattern, &relative)) {
                piece_found = true;
                nearest = move;
            }
        }
    if (piece_found)
        return refuse_move(board, nearest, text, fault);
    MessageArgument side = AS_SIDE(board->to_move);
    MessageArgument kind = AS_PIECE(piece_of(board->to_move, pattern->kind));
    if (pattern->place == PLACE_ANY)
        return FAIL(fault, FAULT_ILLEGAL, "%s: %s is to move, and has no %s on file %d", text, side,
                    kind, pattern->file);
    return FAIL(fault, FAULT_ILLEGAL, "%s: %s is to move, and has no such %s in a stack on a file",
                text, side, kind);
}

static bool find_move(const Board *board, const Pattern *pattern, const char *text, Move *move,
                      Fault *fault) {
    Move moves[MAX_MOVES];
    int count = board_moves(board, moves);
    bool found = false;
    for (int i = 0; i < count; i++) {
        RelativeMove relative = relative_move(board, moves[i]);
        if (!fits(pattern, &relative))
            continue;
        char one[MOVE_TEXT_SIZE];
        char other[MOVE_TEXT_SIZE];
        if (found)
            return FAIL(fault, FAULT_INPUT, "%s: ambiguous, since both %s and %s fit", text,
                        move_write(*move, one), move_write(moves[i], other));
        *move = moves[i];
        found = true;
    }
    return found || refuse_pattern(board, pattern, text, fault);
}

static bool read_point(const char **text, int *file, int *rank) {
    const char *at = *text;
    *file = tolower((unsigned char)at[0]) - 'a';
    if (*file < 0 || *file >= FILES || !isdigit((unsigned char)at[1]))
        return false;
    bool ten = at[1] == '1' && at[2] == '0';
    *rank = ten ? RANKS : at[1] - '0';
    *text += ten ? 3 : 2;
    return true;
}

static bool read_coordinates(const char *text, Coordinates *read) {
    if (!read_point(&text, &read->files[0], &read->ranks[0]))
        return false;
    text += *text == '-' || *text == 'x';
    return read_point(&text, &read->files[1], &read->ranks[1]) && *text == '\0';
}

static bool check_move(const Board *board, Move move, const char *text, Fault *fault) {
    if (board_allows(board, move))
        return true;
    Piece piece = board->at[move.from];
    if (piece == NO_PIECE)
        return FAIL(fault, FAULT_ILLEGAL, "%s: no piece stands on its first point", text);
    if (piece_side(piece) != board->to_move)
        return FAIL(fault, FAULT_ILLEGAL, "%s: %s is to move, and that is a %s %s", text,
                    AS_SIDE(board->to_move), AS_SIDE(piece_side(piece)), AS_PIECE(piece));
    return refuse_move(board, move, text, fault);
}

static bool place_coordinates(const Coordinates *read, RankBase base, const char *text, Move *move,
                              Fault *fault) {
    const int *files = read->files;
    const int *ranks = read->ranks;
    int first = base == RANKS_FROM_1 ? 1 : 0;
    if (base == RANKS_FROM_0 && (ranks[0] == RANKS || ranks[1] == RANKS))
        return FAIL(fault, FAULT_INPUT, "%s: ranks run from 0 to 9, unless --ranks 1-10 is given",
                    text);
    if (ranks[0] < first || ranks[1] < first)
        return FAIL(fault, FAULT_INPUT, "%s: there is no rank 0 with --ranks 1-10", text);
    *move = (Move){point_at(files[0], ranks[0] - first), point_at(files[1], ranks[1] - first)};
    return true;
}

/* Leaves the bare move: no spaces, and none of the marks that annotators add. */
static const char *strip(const char *text, char bare[MAX_MOVE_BYTES]) {
    if (strlen(text) >= MAX_MOVE_BYTES)
        return "";
    memcpy(bare, text, strlen(text) + 1);
    size_t length = strlen(text_compact(bare));
    while (length > 0 && strchr("!?+#", bare[length - 1]))
        length--;
    bare[length] = '\0';
    return bare;
}

bool notation_has_form(const char *text, Script script) {
    char buffer[MAX_MOVE_BYTES];
    const char *bare = strip(text, buffer);
    Coordinates coordinates;
    Pattern pattern;
    AlgebraicMove algebraic;
    return read_coordinates(bare, &coordinates) || read_relative(bare, script, &pattern) ||
           (script == SCRIPT_ALGEBRAIC && algebraic_parse(bare, &algebraic));
}

bool notation_is_move(const char *text) {
    return notation_has_form(text, SCRIPT_ALGEBRAIC) || notation_has_form(text, SCRIPT_VIETNAMESE);
}

bool notation_read_as(const Board *board, const char *text, Spelling spelling, Move *move,
                      Fault *fault) {
    const char *shown = QUOTED(text);
    char buffer[MAX_MOVE_BYTES];
    const char *bare = strip(text, buffer);

    AlgebraicMove algebraic;
    if (spelling.script == SCRIPT_ALGEBRAIC && algebraic_parse(bare, &algebraic))
        return algebraic_find(board, &algebraic, spelling.algebraic_ranks, shown, move, fault);
    Coordinates coordinates;
    if (read_coordinates(bare, &coordinates))
        return place_coordinates(&coordinates, spelling.ranks, shown, move, fault) &&
               check_move(board, *move, shown, fault);
    Pattern pattern;
    if (!read_relative(bare, spelling.script, &pattern))
        return FAIL(fault, FAULT_INPUT, "\"%s\" is not a move like h2e2, C2=5 or 炮二平五", shown);
    Side waiting = opponent(board->to_move);
    if (pattern.written_for[waiting])
        return FAIL(fault, FAULT_ILLEGAL, "%s: %s is to move, and this is a move of %s's", shown,
                    AS_SIDE(board->to_move), AS_SIDE(waiting));
    return find_move(board, &pattern, shown, move, fault);
}

size_t move_number_length(const char *word) {
    size_t digits = strspn(word, "0123456789");
    size_t dots = strspn(word + digits, ".");
    const char *rest = word + digits + dots;
    bool soldier_move = dots == 1 && isdigit((unsigned char)rest[0]) && /* 27.6 */
                        strspn(rest + 1, "!?+#") == strlen(rest + 1);
    if (*rest == '\0' && digits < MIN_RUNES)
        return digits + dots;
    return dots == 0 || soldier_move ? 0 : digits + dots;
}
