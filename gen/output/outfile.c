#include "gen/output/outfile.h"

#include "probe/format.h"

#include <stdio.h>
#include <stdlib.h>

bool outfile_open(Outfile *out, const char *folder, const Material *material, const char *extension,
                  Fault *fault) {
    char temporary[32];
    snprintf(temporary, sizeof temporary, "%s.tmp", extension);
    *out = (Outfile){.final_path = table_path(folder, material, extension)};
    char *path = table_path(folder, material, temporary);
    if (path)
        file_remove(path); /* a process that has lost the table's lock may still write to it */
    bool ok = out->final_path && path ? file_open(&out->file, path, FILE_REPLACE, fault)
                                      : FAIL_MEMORY(fault);
    free(path);
    return ok;
}

bool outfile_append(Outfile *out, const void *bytes, size_t size, Fault *fault) {
    if (!file_write(&out->file, out->size, bytes, size, fault))
        return false;
    out->size += size;
    /* So that little is left to wait for at the end. */
    if (out->size - out->syncing > out->size / 128 + (256 << 10)) {
        file_start_sync(&out->file);
        out->syncing = out->size;
    }
    return true;
}

bool outfile_finish(Outfile *out, const void *head, size_t size, Fault *fault) {
    if (!file_write(&out->file, 0, head, size, fault))
        return false;
    file_start_sync(&out->file);
    return true;
}

bool outfile_publish(Outfile *out, Fault *fault) {
    if (!file_sync(&out->file, fault))
        return false;
    if (file_lost_its_name(&out->file))
        return FAIL(fault, FAULT_SYSTEM, "another process has removed %s", out->file.path);
    if (!file_rename(out->file.path, out->final_path, fault))
        return false;
    file_close(&out->file);
    return true;
}

void outfile_close(Outfile *out) {
    if (out->file.path && !file_lost_its_name(&out->file))
        file_remove(out->file.path);
    file_close(&out->file);
    free(out->final_path);
    *out = (Outfile){0};
}
