/* Look-ups in folders of tables. All but tables_close are thread-safe. Boards must be legal. */
#ifndef PROBE_TABLES_H
#define PROBE_TABLES_H

#include "probe/section.h"

typedef struct Tables Tables;

/* Lists the folders and opens nothing yet. A folder that does not exist counts as empty. */
Tables *tables_open(const char *const *folders, int folder_count, size_t cache_bytes, Fault *fault);
void tables_close(Tables *tables);

/* The set of kinds present for a material, either way round. All kinds if it has no attacker. */
unsigned tables_kinds(const Tables *tables, const Material *material);
unsigned tables_board_kinds(const Tables *tables, const Board *board);

/* The stored materials that have any file. */
size_t tables_count(const Tables *tables);
Material tables_material(const Tables *tables, size_t index);

/* A material's file, either way round; it lives as long as `tables`. NULL on a fault. */
const TableFile *tables_file(Tables *tables, const Material *material, TableKind kind,
                             Fault *fault);

/* Puts an empty cache in place of the one there is. No other thread may be using the tables. */
bool tables_renew_cache(Tables *tables, size_t cache_bytes, Fault *fault);

/* The symbols of some entries of a file from tables_file, through the cache. */
bool tables_symbols(Tables *tables, SectionView view, const uint64_t *numbers, int count,
                    const Symbol **symbols, Fault *fault);

/* Records the FAULT_MISSING of a material's file, either way round. */
void tables_report_missing(const Material *material, TableKind kind, Fault *fault);

/* Records the FAULT_DAMAGED of a position whose value does not follow from its moves. */
void tables_report_contradiction(const Board *board, Fault *fault);
#define FAIL_CONTRADICTION(board, fault) (tables_report_contradiction(board, fault), false)

/* The result alone, from the WDL file. */
bool tables_result(Tables *tables, const Board *board, Result *result, Fault *fault);

/* The result, with the distances among `kinds` whose files are present. Where a file leaves out its
 * wins, a win costs a probe of every move, and needs the tables that its captures reach. */
bool tables_value(Tables *tables, const Board *board, unsigned kinds, Value *value, Fault *fault);

/* A legal move's value for the side that makes it, with its costs as the distances: those among
 * `win_kinds` if it wins, and among `loss_kinds` if it loses. Only the latter can be slow. */
bool tables_move_value(Tables *tables, const Board *board, Move move, unsigned win_kinds,
                       unsigned loss_kinds, Value *value, Fault *fault);

/* Adds to a position's `value`, which has its result, the distances among `*kinds` that the files
 * hold. It leaves in `*kinds` those whose files leave this win out. */
bool tables_read_distances(Tables *tables, const Board *board, unsigned *kinds, Value *value,
                           Fault *fault);

typedef struct {
    uint64_t hits, misses; /* look-ups that found their block in the cache, and that decoded it */
    size_t bytes;          /* the most that the cache will take */
} CacheCounts;

CacheCounts tables_cache_counts(const Tables *tables);

#endif
