#include "index/material.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *const PLURALS[KINDS] = {N_("kings"),    N_("rooks"),    N_("horses"),
                                           N_("cannons"),  N_("soldiers"), N_("advisors"),
                                           N_("elephants")};
static const char *const SIDE_NAMES[SIDES] = {"Red", "Black"};

static int kind_of_letter(char letter) {
    int upper = toupper((unsigned char)letter);
    upper = upper == 'H' ? 'N' : upper == 'E' ? 'B' : upper;
    for (int kind = 0; kind < KINDS; kind++)
        if (KIND_LETTERS[kind] == upper)
            return kind;
    return -1;
}

/* Where Black's letters begin: at the v, or else at the second K. */
static const char *find_second_side(const char *text) {
    const char *versus = strpbrk(text, "vV");
    if (versus || (*text != 'K' && *text != 'k'))
        return versus;
    return strpbrk(text + 1, "kK");
}

bool material_read(const char *text, Material *material, Fault *fault) {
    *material = (Material){0};
    if (strlen(text) >= MATERIAL_NAME_SIZE)
        return FAIL(fault, FAULT_INPUT, "the name is too long for a material");
    const char *second = find_second_side(text);
    for (const char *c = text; *c; c++) {
        int kind = kind_of_letter(*c);
        if (kind >= 0)
            material->count[second && c >= second][kind]++;
        else if (c != second)
            return FAIL(fault, FAULT_INPUT, "'%c' is not a piece letter: use K R N C P A B",
                        isprint((unsigned char)*c) ? *c : '?');
    }
    if (!second)
        return FAIL(fault, FAULT_INPUT, "a material names two sides, as in KRvKAABB");
    return material_is_legal(material, fault);
}

bool material_is_legal(const Material *material, Fault *fault) {
    for (int side = 0; side < SIDES; side++) {
        if (material->count[side][KING] == 0)
            return FAIL(fault, FAULT_INPUT, "%s has no king", AS_WORD(SIDE_NAMES[side]));
        for (int kind = 0; kind < KINDS; kind++)
            if (material->count[side][kind] > kind_limit((Kind)kind))
                return FAIL(fault, FAULT_INPUT, "%s has %d %s: a side has at most %d",
                            AS_WORD(SIDE_NAMES[side]), material->count[side][kind],
                            AS_WORD(PLURALS[kind]), kind_limit((Kind)kind));
    }
    return true;
}

char *material_name(const Material *material, char name[MATERIAL_NAME_SIZE]) {
    int length = 0;
    for (int side = 0; side < SIDES; side++) {
        if (side == BLACK)
            name[length++] = 'v';
        for (int kind = 0; kind < KINDS; kind++)
            for (int i = 0; i < material->count[side][kind] && length < MATERIAL_NAME_SIZE - 2; i++)
                name[length++] = KIND_LETTERS[kind];
    }
    name[length] = '\0';
    return name;
}

Material material_of(const Board *board) {
    Material material = {0};
    for (int side = 0; side < SIDES; side++)
        for (int slot = 0; slot < board->count[side]; slot++)
            material.count[side][piece_kind(board->at[board->points[side][slot]])]++;
    return material;
}

Material material_swapped(const Material *material) {
    Material swapped;
    memcpy(swapped.count[RED], material->count[BLACK], KINDS);
    memcpy(swapped.count[BLACK], material->count[RED], KINDS);
    return swapped;
}

bool material_equals(const Material *a, const Material *b) {
    return memcmp(a->count, b->count, sizeof a->count) == 0;
}

bool material_is_among(const Material *material, const Material *list, size_t count) {
    Material swapped = material_swapped(material);
    for (size_t i = 0; i < count; i++)
        if (material_equals(&list[i], material) || material_equals(&list[i], &swapped))
            return true;
    return false;
}

int material_attackers(const Material *material, Side side) {
    const uint8_t *count = material->count[side];
    return count[ROOK] + count[HORSE] + count[CANNON] + count[SOLDIER];
}

int material_armed_sides(const Material *material) {
    return (material_attackers(material, RED) > 0) + (material_attackers(material, BLACK) > 0);
}

bool material_is_stored(const Material *material) {
    int lead = material->count[RED][ROOK] - material->count[BLACK][ROOK];
    if (lead == 0)
        lead = material_attackers(material, RED) - material_attackers(material, BLACK);
    for (int kind = HORSE; kind < KINDS && lead == 0; kind++)
        lead = material->count[RED][kind] - material->count[BLACK][kind];
    return lead >= 0;
}

Material material_stored(const Material *material) {
    return material_is_stored(material) ? *material : material_swapped(material);
}

bool material_is_symmetric(const Material *material) {
    return memcmp(material->count[RED], material->count[BLACK], KINDS) == 0;
}

int material_captured(const Material *material, Material tables[MAX_CAPTURED_MATERIALS]) {
    int count = 0;
    /* A symmetric material loses the same tables from either side. */
    int sides = material_is_symmetric(material) ? 1 : SIDES;
    for (int side = 0; side < sides; side++)
        for (int kind = ROOK; kind < KINDS; kind++) {
            if (material->count[side][kind] == 0)
                continue;
            Material rest = *material;
            rest.count[side][kind]--;
            if (material_armed_sides(&rest) > 0)
                tables[count++] = material_stored(&rest);
        }
    return count;
}

int material_pieces(const Material *material) {
    int total = 0;
    for (int side = 0; side < SIDES; side++)
        for (int kind = 0; kind < KINDS; kind++)
            total += material->count[side][kind];
    return total;
}

static int compare_by_pieces(const void *a, const void *b) {
    int difference = material_pieces(a) - material_pieces(b);
    return difference ? difference : memcmp(a, b, sizeof(Material));
}

static size_t count_parts(const Material *material) {
    size_t parts = 1;
    for (int side = 0; side < SIDES; side++)
        for (int kind = ROOK; kind < KINDS; kind++)
            parts *= material->count[side][kind] + 1U;
    return parts;
}

/* One of the count_parts ways to leave pieces out. */
static Material nth_part(const Material *material, size_t n) {
    Material part = *material;
    for (int side = 0; side < SIDES; side++)
        for (int kind = ROOK; kind < KINDS; kind++) {
            size_t choices = material->count[side][kind] + 1U;
            part.count[side][kind] = (uint8_t)(n % choices);
            n /= choices;
        }
    return part;
}

bool material_closure(const Material *wanted, size_t wanted_count, Material **tables, size_t *count,
                      Fault *fault) {
    size_t capacity = 1;
    for (size_t i = 0; i < wanted_count; i++)
        capacity += count_parts(&wanted[i]);
    Material *list = malloc(capacity * sizeof *list);
    if (!list)
        return FAIL_MEMORY(fault);

    size_t listed = 0;
    for (size_t i = 0; i < wanted_count; i++)
        for (size_t n = count_parts(&wanted[i]); n-- > 0;) {
            Material part = nth_part(&wanted[i], n);
            if (material_armed_sides(&part) > 0)
                list[listed++] = material_stored(&part);
        }
    qsort(list, listed, sizeof *list, compare_by_pieces);

    *tables = list;
    *count = 0;
    for (size_t i = 0; i < listed; i++)
        if (*count == 0 || !material_equals(&list[i], &list[*count - 1]))
            list[(*count)++] = list[i];
    return true;
}

void fault_name_table(Fault *fault, const Material *material) {
    _Static_assert(sizeof fault->table >= MATERIAL_NAME_SIZE, "a fault holds any name");
    if (fault)
        material_name(material, fault->table);
}
