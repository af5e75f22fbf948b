#include "apps/common/folders.h"

#include "apps/common/language/say.h"
#include "board/notation/unicode.h"

#include <stdlib.h>

enum { CACHE_BYTES = 64 << 20 };

Tables *open_tables(const Invocation *call, Fault *fault) {
    return tables_open(call->folders, call->folder_count, CACHE_BYTES, fault);
}

char *folders_words(const Invocation *call, char text[PATH_SIZE]) {
    for (int i = 0; i < call->folder_count; i++) {
        char folder[PATH_SIZE];
        text_safe(call->folders[i], folder, sizeof folder);
        if (i == 0)
            say_into(text, PATH_SIZE, "'%s'", folder);
        else
            say_into(text, PATH_SIZE, "%s, '%s'", text, folder);
    }
    return text;
}

Material *list_materials(const Tables *tables) {
    Material *materials = calloc(tables_count(tables) + 1, sizeof *materials);
    for (size_t i = 0; materials && i < tables_count(tables); i++)
        materials[i] = tables_material(tables, i);
    return materials;
}
