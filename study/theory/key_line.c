#include "study/theory/key_line.h"

#include "study/theory/formation.h"

/* A line is a key if the defence holds this many times as often on it as off it, and if it has this
 * part of all the holds. docs/theory.md states both. */
static const double LEAST_RATIO = 3, LEAST_PART = 0.25;

static int line_of(Point point, bool is_file) {
    return is_file ? file_of(point) : rank_of(point);
}

static void count_formation(KeyLine *key, const Board *board, const Defence *defence) {
    Side side = piece_side(key->piece);
    Defence *sum = &key->off;
    for (int slot = 0; slot < board->count[side]; slot++) {
        Point point = board->points[side][slot];
        if (board->at[point] == key->piece && line_of(point, key->is_file) == key->line)
            sum = &key->on;
    }
    sum->placements += defence->placements;
    sum->held += defence->held;
}

static bool is_key(const KeyLine *key) {
    return key->off.placements > 0 &&
           defence_share(&key->on) >= LEAST_RATIO * defence_share(&key->off) &&
           share_of(key->on.held, key->on.held + key->off.held) >= LEAST_PART;
}

KeyLine key_line_find(const Inquiry *inquiry, const FormationSurvey *survey) {
    Side side = opponent(inquiry->attacker);
    Formations formations = formations_of(&inquiry->material, side);
    Board best = formation_board(&formations, survey->whole.best.formation);
    KeyLine lines[2 * MAX_PIECES];
    int count = 0;
    for (int slot = 0; slot < best.count[side]; slot++) {
        Point point = best.points[side][slot];
        Kind kind = piece_kind(best.at[point]);
        for (int is_file = 0; is_file < 2 && is_attacker(kind) && kind != SOLDIER; is_file++)
            lines[count++] =
                (KeyLine){true, best.at[point], is_file, .line = line_of(point, is_file)};
    }
    for (uint64_t i = 0; count > 0 && i < survey->defence_count; i++) {
        if (survey->defences[i].placements == 0)
            continue;
        Board board = formation_board(&formations, i);
        for (int each = 0; each < count; each++)
            count_formation(&lines[each], &board, &survey->defences[i]);
    }
    KeyLine key = {0};
    for (int each = 0; each < count; each++)
        if (is_key(&lines[each]) && lines[each].on.held > key.on.held)
            key = lines[each];
    return key;
}
