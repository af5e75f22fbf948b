#include "board/fen.h"

#include <limits.h>
#include <string.h>

static const char SPACES[] = " \t\r\n";
enum { MAX_COUNTER_DIGITS = 6, MAX_QUOTED = 20 };

/* Unlike tolower, this does not depend on the locale of the program that we are part of. */
static int lower_case(int letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool is_printable(char letter) {
    return letter > ' ' && letter <= '~';
}

Piece piece_read(char letter) {
    /* By the letter in lower case, one more than its kind. */
    static const uint8_t KIND_OF[UCHAR_MAX + 1] = {
        ['k'] = KING + 1,    ['r'] = ROOK + 1,     ['n'] = HORSE + 1,
        ['h'] = HORSE + 1,   ['c'] = CANNON + 1,   ['p'] = SOLDIER + 1,
        ['a'] = ADVISOR + 1, ['b'] = ELEPHANT + 1, ['e'] = ELEPHANT + 1,
    };
    enum { LOWER = 'a' - 'A' };
    unsigned kind = KIND_OF[(unsigned char)letter | LOWER];
    return (Piece)(piece_of(letter & LOWER ? BLACK : RED, (Kind)(kind - 1)) * (kind != 0));
}

char piece_letter(Piece piece) {
    char letter = KIND_LETTERS[piece_kind(piece)];
    return (char)(piece_side(piece) == RED ? letter : lower_case(letter));
}

/* A run of text between spaces or slashes. */
typedef struct {
    const char *text;
    size_t length;
} Field;

static Field field_after(Field field) {
    const char *text = field.text + field.length;
    text += strspn(text, SPACES);
    return (Field){text, strcspn(text, SPACES)};
}

static bool field_is_one_of(Field field, const char *letters) {
    return field.length == 1 && strchr(letters, field.text[0]) != NULL;
}

static bool field_is_number(Field field) {
    return field.length > 0 && strspn(field.text, "0123456789") == field.length;
}

static bool refuse_field(Field field, const char *reason, Fault *fault) {
    char quoted[MAX_QUOTED + 1] = {0};
    for (size_t i = 0; i < field.length && i < MAX_QUOTED; i++)
        quoted[i] = (char)(is_printable(field.text[i]) ? field.text[i] : '?');
    return FAIL(fault, FAULT_INPUT, "\"%s%s\" in the FEN: %s", quoted,
                field.length > MAX_QUOTED ? "..." : "", AS_WORD(reason));
}

enum { HALF = POINTS / 2 };

typedef struct {
    Piece at[POINTS];
    uint64_t occupied[2]; /* a bit for each point of either half of the board */
} Placement;

static bool refuse_letter(char letter, int rank, Fault *fault) {
    if (!is_printable(letter))
        return FAIL(fault, FAULT_INPUT, "byte 0x%02x on rank %s of the FEN: not a piece letter",
                    (unsigned char)letter, AS_RANK(RED, rank));
    return FAIL(fault, FAULT_INPUT, "'%c' on rank %s of the FEN: not a piece letter", letter,
                AS_RANK(RED, rank));
}

/* Reads up to a slash or to `end`, and passes it. Labelling in bulk spends its time here, so
 * digits and letters take one path, with no branch to mispredict. */
static bool read_rank(const char **text, const char *end, int rank, Placement *placement,
                      Fault *fault) {
    size_t file = 0;
    uint64_t files = 0;
    const char *next = *text;
    for (; next < end && *next != '/'; next++) {
        Piece piece = piece_read(*next);
        size_t gap = (size_t)(*next - '0');
        size_t width = gap * (gap <= FILES) + (piece != NO_PIECE);
        if (width == 0)
            return refuse_letter(*next, rank, fault);
        int within = file < FILES ? (int)file : FILES - 1; /* a rank too long is refused below */
        placement->at[point_at(within, rank)] = piece;
        files |= (uint64_t)(piece != NO_PIECE) << within;
        file += width;
    }
    *text = next + 1;
    placement->occupied[rank * FILES / HALF] |= files << rank * FILES % HALF;
    if (file != FILES)
        return FAIL(fault, FAULT_INPUT, "rank %s of the FEN has %zu points, not %d",
                    AS_RANK(RED, rank), file, FILES);
    return true;
}

static bool read_placement(Field field, Placement *placement, Fault *fault) {
    if (field.length == 0)
        return FAIL(fault, FAULT_INPUT, "the FEN is empty");
    size_t ranks = 1;
    for (size_t i = 0; i < field.length; i++)
        ranks += field.text[i] == '/';
    if (ranks != RANKS)
        return FAIL(fault, FAULT_INPUT,
                    ranks == 1 ? "the FEN has %zu rank, not %d" : "the FEN has %zu ranks, not %d",
                    ranks, RANKS);
    const char *text = field.text;
    for (int rank = RANKS - 1; rank >= 0; rank--)
        if (!read_rank(&text, field.text + field.length, rank, placement, fault))
            return false;
    return true;
}

/* Reads what may follow the placement: the side, two dashes and two counters. */
static bool read_state(Field field, Side *to_move, unsigned *quiet_plies, Fault *fault) {
    if (field_is_one_of(field, "wrbWRB")) {
        *to_move = field_is_one_of(field, "bB") ? BLACK : RED;
        field = field_after(field);
    } else if (field.length > 0 && !field_is_one_of(field, "-") && !field_is_number(field)) {
        return refuse_field(field, "the side to move is w, r or b", fault);
    }
    for (int dashes = 0; dashes < 2 && field_is_one_of(field, "-"); dashes++)
        field = field_after(field);
    for (int counters = 0; counters < 2 && field_is_number(field); counters++) {
        if (field.length > MAX_COUNTER_DIGITS)
            return refuse_field(field, "too large for a move counter", fault);
        for (size_t i = 0; counters == 0 && i < field.length; i++)
            *quiet_plies = *quiet_plies * 10 + (unsigned)(field.text[i] - '0');
        field = field_after(field);
    }
    return field.length == 0 ||
           refuse_field(field, "only two dashes and two counters may follow the side", fault);
}

bool fen_read_counted(const char *text, Board *board, unsigned *quiet_plies, Fault *fault) {
    Placement placement = {0};
    Side to_move = RED;
    unsigned plies = 0;
    Field first = field_after((Field){text, 0});
    if (!read_placement(first, &placement, fault) ||
        !read_state(field_after(first), &to_move, &plies, fault))
        return false;

    Board read;
    board_clear(&read, to_move);
    for (int half = 0; half < 2; half++)
        for (uint64_t left = placement.occupied[half]; left; left &= left - 1) {
            Point point = (Point)(half * HALF + __builtin_ctzll(left));
            Side side = piece_side(placement.at[point]);
            if (read.count[side] == MAX_PIECES)
                return FAIL(fault, FAULT_ILLEGAL, "%s has more than %d pieces", AS_SIDE(side),
                            MAX_PIECES);
            board_put(&read, placement.at[point], point);
        }
    if (!board_is_legal(&read, fault))
        return false;
    *board = read;
    *quiet_plies = plies;
    return true;
}

bool fen_read(const char *text, Board *board, Fault *fault) {
    unsigned quiet_plies = 0;
    return fen_read_counted(text, board, &quiet_plies, fault);
}

char *fen_write(const Board *board, char text[FEN_SIZE]) {
    char *out = text;
    for (int rank = RANKS - 1; rank >= 0; rank--) {
        for (int file = 0; file < FILES; file++) {
            Piece piece = board->at[point_at(file, rank)];
            if (piece != NO_PIECE)
                *out++ = piece_letter(piece);
            else if (file > 0 && board->at[point_at(file - 1, rank)] == NO_PIECE)
                out[-1]++;
            else
                *out++ = '1';
        }
        *out++ = rank > 0 ? '/' : ' ';
    }
    *out++ = board->to_move == RED ? 'w' : 'b';
    *out = '\0';
    return text;
}

static bool point_read(const char *text, Point *point) {
    int file = lower_case(text[0]) - 'a';
    if (file < 0 || file >= FILES || text[1] < '0' || text[1] > '9')
        return false;
    *point = point_at(file, text[1] - '0');
    return true;
}

bool move_read(const char *text, Move *move) {
    if (!point_read(text, &move->from))
        return false;
    text += text[2] == '-' ? 3 : 2;
    return point_read(text, &move->to) && text[2] == '\0';
}

char *move_write(Move move, char text[MOVE_TEXT_SIZE]) {
    text[0] = (char)('a' + file_of(move.from));
    text[1] = (char)('0' + rank_of(move.from));
    text[2] = (char)('a' + file_of(move.to));
    text[3] = (char)('0' + rank_of(move.to));
    text[4] = '\0';
    return text;
}
