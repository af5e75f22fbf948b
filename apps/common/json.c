#include "apps/common/json.h"

#include "apps/common/language/say.h"
#include "apps/common/phrases.h"
#include "board/fen.h"
#include "board/notation/unicode.h"

#include <stdlib.h>
#include <string.h>

static void *allocate_or_exit(size_t size) {
    void *memory = malloc(size);
    if (!memory) {
        say(stderr, "xqtb: out of memory\n");
        exit(EXIT_SYSTEM);
    }
    return memory;
}

void json_start(void) {
    json_set_alloc_funcs(allocate_or_exit, free);
}

bool json_print_line(json_t *object) {
    /* Enough digits for any measurement, without the noise of the last binary places. */
    json_dumpf(object, stdout, JSON_REAL_PRECISION(12));
    json_decref(object);
    putchar('\n');
    return fflush(stdout) == 0 && !ferror(stdout);
}

json_t *json_text(const char *text) {
    char *valid = allocate_or_exit(strlen(text) * 3 + RUNE_TEXT_SIZE); /* U+FFFD takes 3 bytes */
    size_t length = 0;
    for (Rune rune; (rune = rune_next(&text));)
        length += strlen(rune_write(rune, valid + length));
    json_t *string = json_stringn(valid, length);
    free(valid);
    return string;
}

json_t *json_count(uint64_t count) {
    return json_integer((json_int_t)count);
}

json_t *json_fen(const Board *board) {
    return json_string(fen_write(board, (char[FEN_SIZE]){0}));
}

json_t *json_move(Move move) {
    return json_string(move_write(move, (char[MOVE_TEXT_SIZE]){0}));
}

json_t *json_material(const Material *material) {
    return json_string(material_name(material, (char[MATERIAL_NAME_SIZE]){0}));
}

static json_t *json_distance(int plies) {
    return plies == NO_DISTANCE ? json_null() : json_integer(plies);
}

void json_add_value(json_t *object, Value value) {
    json_object_set_new(object, "result", json_string(result_word(value.result)));
    json_object_set_new(object, "by_rule", json_boolean(is_by_rule(value.result)));
    json_object_set_new(object, "dtm", json_distance(value.dtm));
    json_object_set_new(object, "dtc", json_distance(value.dtc));
    json_object_set_new(object, "dtc_by_rule", json_boolean(value.dtc_by_rule));
}

json_t *json_kinds(unsigned kinds) {
    json_t *names = json_array();
    for (int kind = 0; kind < TABLE_KINDS; kind++)
        if (kinds & 1U << kind)
            json_array_append_new(names, json_string(table_kind_name((TableKind)kind)));
    return names;
}

void json_add_results(json_t *object, const uint64_t counts[RESULT_PLACES], bool reversed) {
    static const char *const KEYS[] = {"win", "win_by_rule", "draw", "loss_by_rule", "loss"};
    for (int place = WON; place <= LOST; place++)
        json_object_set_new(object, KEYS[place],
                            json_count(counts[reversed ? LOST - place : place]));
}
