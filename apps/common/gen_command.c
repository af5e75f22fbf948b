#include "apps/common/gen_command.h"

#include "apps/common/options.h"
#include "board/notation/unicode.h"
#include "platform/paths.h"
#include "platform/shell.h"
#include "platform/stream.h"

#include <string.h>

/* A name that a terminal could not show, or that is no UTF-8, is spelt out in $'...' quotes. */
static void print_folder_word(FILE *out, const char *folder) {
    char safe[PATH_SIZE];
    if (strcmp(text_safe(folder, safe, sizeof safe), folder) == 0) {
        print_shell_path(out, folder);
        return;
    }
    fputs("$'", out);
    for (const unsigned char *byte = (const unsigned char *)folder; *byte; byte++)
        if (*byte >= ' ' && *byte <= '~' && *byte != '\'' && *byte != '\\')
            fputc(*byte, out);
        else
            fprintf(out, "\\%03o", *byte);
    fputc('\'', out);
}

char *gen_command_in(const char *const *folders, int folder_count, const Material *materials,
                     size_t count) {
    TextStream stream;
    FILE *out = text_stream_open(&stream);
    if (!out)
        return NULL;
    fputs("xqtb gen", out);
    for (size_t i = 0; i < count; i++) {
        Material stored = material_stored(&materials[i]);
        fprintf(out, " %s", material_name(&stored, (char[MATERIAL_NAME_SIZE]){0}));
    }
    for (int i = 0; i < folder_count; i++) {
        fputs(" -d ", out);
        print_folder_word(out, folders[i]);
    }
    return text_stream_close(&stream);
}

char *gen_command_for(const Invocation *call, const Material *materials, size_t count) {
    int named = option_given(call, "dir") ? call->folder_count : 0;
    return gen_command_in(call->folders, named, materials, count);
}
