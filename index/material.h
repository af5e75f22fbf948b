/* Which pieces a table has. */
#ifndef INDEX_MATERIAL_H
#define INDEX_MATERIAL_H

#include "board/board.h"

#include <stddef.h>

typedef struct {
    uint8_t count[SIDES][KINDS];
} Material;

enum { MATERIAL_NAME_SIZE = 40, MAX_CAPTURED_MATERIALS = SIDES * (KINDS - 1) };

/* Reads KRvKAABB or KRKAABB, in either case, letters in any order, H and E for N and B. */
bool material_read(const char *text, Material *material, Fault *fault);

/* Whether each side has one king and no more pieces than a game starts with. */
bool material_is_legal(const Material *material, Fault *fault);

/* Writes "KRvKNBB", Red first, and returns `name`. */
char *material_name(const Material *material, char name[MATERIAL_NAME_SIZE]);

Material material_of(const Board *board);
Material material_swapped(const Material *material);
bool material_equals(const Material *a, const Material *b);

/* Whether `list` has the material, either way round. */
bool material_is_among(const Material *material, const Material *list, size_t count);

/* Whether a table is stored this way round; material_stored turns it so. */
bool material_is_stored(const Material *material);
Material material_stored(const Material *material);

/* Whether both sides have the same pieces. Such a table holds Red to move only. */
bool material_is_symmetric(const Material *material);

/* Of both sides, the kings included. */
int material_pieces(const Material *material);

int material_attackers(const Material *material, Side side);

/* How many sides have an attacker. With none there is no table: the game is drawn. */
int material_armed_sides(const Material *material);

/* Lists the tables one capture away, as stored and without repeats; returns their number. */
int material_captured(const Material *material, Material tables[MAX_CAPTURED_MATERIALS]);

/* Lists the tables of `wanted` and all below them, as stored, each once and after those it needs.
 * The caller frees `*tables`. */
bool material_closure(const Material *wanted, size_t wanted_count, Material **tables, size_t *count,
                      Fault *fault);

/* Notes in `fault`, unless it is NULL, which table it is about. */
void fault_name_table(Fault *fault, const Material *material);

#endif
