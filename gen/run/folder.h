/* The folder that tables are written to, which several processes and machines may share. */
#ifndef GEN_RUN_FOLDER_H
#define GEN_RUN_FOLDER_H

#include "gen/run/lock.h"

/* Whether <material>.<extension> is there. */
bool folder_has(const char *folder, const Material *material, const char *extension);

/* Whether <material>.<extension> is one of a checkpoint's files, and of no use unless its build is
 * running: half-written, never saved, or of a table that is complete in `tables`. */
bool progress_is_useless(const char *folder, const char *tables, const Material *material,
                         const char *progress_extension, const char *extension);

/* The size of such a file, or 0 if it cannot be read. */
uint64_t folder_file_bytes(const char *folder, const Material *material, const char *extension);
void folder_remove_file(const char *folder, const Material *material, const char *extension);

/* Removes what dead runs have left: locks, half-written files, and the saved progress of tables
 * that are complete. What it cannot remove does no harm, so it cannot fail. */
void folder_tidy(const char *folder);

#endif
