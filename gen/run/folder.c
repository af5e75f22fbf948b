#include "gen/run/folder.h"

#include "probe/format.h"

#include <stdlib.h>
#include <string.h>

bool folder_has(const char *folder, const Material *material, const char *extension) {
    char *path = table_path(folder, material, extension);
    bool found = path && file_exists(path);
    free(path);
    return found;
}

uint64_t folder_file_bytes(const char *folder, const Material *material, const char *extension) {
    char *path = table_path(folder, material, extension);
    File file = {0};
    uint64_t size = 0;
    bool known = path && file_open(&file, path, FILE_READ, NULL) && file_size(&file, &size, NULL);
    file_close(&file);
    free(path);
    return known ? size : 0;
}

void folder_remove_file(const char *folder, const Material *material, const char *extension) {
    char *path = table_path(folder, material, extension);
    if (path)
        file_remove(path);
    free(path);
}

static bool folder_lacks(const char *folder, const Material *material, const char *extension) {
    char *path = table_path(folder, material, extension);
    bool absent = path && file_is_absent(path);
    free(path);
    return absent;
}

static bool folder_has_every_kind(const char *folder, const Material *material) {
    bool found = true;
    for (int kind = 0; found && kind < TABLE_KINDS; kind++)
        found = folder_has(folder, material, table_kind_name((TableKind)kind));
    return found;
}

bool progress_is_useless(const char *folder, const char *tables, const Material *material,
                         const char *progress_extension, const char *extension) {
    size_t length = strlen(progress_extension);
    if (strncmp(extension, progress_extension, length) != 0)
        return false;
    const char *ending = extension + length;
    if (*ending && strcmp(ending, ".data") != 0)
        return strcmp(ending, ".tmp") == 0;
    return folder_lacks(folder, material, progress_extension) ||
           folder_has_every_kind(tables, material);
}

static bool is_temporary(const char *extension) {
    static const char *const temporary[] = {"wdl.tmp", "dtm.tmp", "dtc.tmp"};
    for (size_t i = 0; i < sizeof temporary / sizeof *temporary; i++)
        if (strcmp(extension, temporary[i]) == 0)
            return true;
    return false;
}

static bool is_useless(const char *folder, const Material *material, const char *extension) {
    return is_temporary(extension) ||
           progress_is_useless(folder, folder, material, "progress", extension);
}

static bool remove_if_left(void *folder, const char *name, Fault *fault) {
    (void)fault;
    Material material;
    const char *extension = table_name_read(name, &material);
    if (!extension)
        return true;
    File lock;
    if ((strcmp(extension, "lock") == 0 || is_useless(folder, &material, extension)) &&
        named_lock_try(&lock, folder, &material, "lock", LAPSE_TO_TIDY, NULL) == LOCK_TAKEN) {
        if (is_useless(folder, &material, extension)) /* its last holder may have saved since */
            folder_remove_file(folder, &material, extension);
        table_lock_release(&lock);
    }
    return true;
}

void folder_tidy(const char *folder) {
    folder_list(folder, remove_if_left, (void *)folder, NULL);
}
