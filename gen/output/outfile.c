#define _GNU_SOURCE /* for sync_file_range */
#include "gen/output/outfile.h"

#include "probe/format.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

bool outfile_open(Outfile *file, const char *folder, const Material *material,
                  const char *extension, Fault *fault) {
    char temporary[32];
    snprintf(temporary, sizeof temporary, "%s.tmp", extension);
    *file = (Outfile){
        .path = table_path(folder, material, extension),
        .temporary_path = table_path(folder, material, temporary),
    };
    if (!file->path || !file->temporary_path)
        return FAIL_MEMORY(fault);
    file->stream = fopen(file->temporary_path, "wbe");
    return file->stream || FAIL_ERRNO(fault, "cannot create", file->temporary_path);
}

/* Starts what is written on its way to the disk, so that little is left to wait for at the end. */
static void start_syncing(Outfile *file) {
#ifdef SYNC_FILE_RANGE_WRITE
    sync_file_range(fileno(file->stream), 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
    file->syncing = file->size;
}

bool outfile_append(Outfile *file, const void *bytes, size_t size, Fault *fault) {
    if (fwrite(bytes, 1, size, file->stream) != size)
        return FAIL_ERRNO(fault, "cannot write", file->temporary_path);
    file->size += size;
    if (file->size - file->syncing > file->size / 8 + (256 << 10))
        start_syncing(file);
    return true;
}

bool outfile_finish(Outfile *file, const void *head, size_t size, Fault *fault) {
    if (fseek(file->stream, 0, SEEK_SET) != 0 || fwrite(head, 1, size, file->stream) != size ||
        fflush(file->stream) != 0)
        return FAIL_ERRNO(fault, "cannot write", file->temporary_path);
    start_syncing(file);
    return true;
}

bool outfile_publish(Outfile *file, Fault *fault) {
    if (fflush(file->stream) != 0 || fsync(fileno(file->stream)) != 0)
        return FAIL_ERRNO(fault, "cannot write", file->temporary_path);
    if (rename(file->temporary_path, file->path) != 0)
        return FAIL_ERRNO(fault, "cannot create", file->path);
    free(file->temporary_path);
    file->temporary_path = NULL;
    return true;
}

void outfile_close(Outfile *file) {
    if (file->stream) {
        fclose(file->stream);
        if (file->temporary_path)
            unlink(file->temporary_path);
    }
    free(file->path);
    free(file->temporary_path);
    *file = (Outfile){0};
}

bool sync_folder(const char *folder, Fault *fault) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* Some file systems cannot sync a folder, and say so with EINVAL. */
    bool ok = (descriptor >= 0 && (fsync(descriptor) == 0 || errno == EINVAL)) ||
              FAIL_ERRNO(fault, "cannot sync", folder);
    if (descriptor >= 0)
        close(descriptor);
    return ok;
}
