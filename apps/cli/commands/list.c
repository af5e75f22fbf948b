#include "apps/common/ending_name.h"
#include "apps/common/folders.h"
#include "apps/common/format.h"
#include "apps/common/json.h"
#include "apps/common/language/say.h"
#include "apps/common/report.h"
#include "board/notation/unicode.h"
#include "platform/paths.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Material material;
    unsigned kinds;               /* those that have a file */
    TableFile files[TABLE_KINDS]; /* one that is absent or damaged has no path */
    uint64_t bytes, positions;
} ListedTable;

/* Fewer pieces first, and then the stronger. */
static int compare_materials(const void *a, const void *b) {
    int difference = material_pieces(a) - material_pieces(b);
    return difference ? difference : memcmp(b, a, sizeof(Material));
}

static uint64_t legal_positions(const Header *wdl) {
    uint64_t count = 0;
    for (int side = 0; side < SIDES; side++) {
        const Section *section = &wdl->sections[side % wdl->section_count];
        for (uint32_t i = 0; i < section->symbol_count; i++)
            count += section->symbols[i].count;
    }
    return count;
}

/* Reports the files that cannot be used, and opens the rest. */
static ExitCode entry_open(ListedTable *entry, const Invocation *call) {
    ExitCode code = EXIT_DONE;
    for (TableKind kind = TABLE_WDL; kind <= TABLE_DTC; kind++) {
        TableFile *file = &entry->files[kind];
        Fault fault;
        if ((entry->kinds & 1U << kind) && !table_file_find(file, call->folders, call->folder_count,
                                                            &entry->material, kind, &fault))
            code = report_fault(call, &fault);
        entry->bytes += file->size;
    }
    if (entry->files[TABLE_WDL].path)
        entry->positions = legal_positions(&entry->files[TABLE_WDL].header);
    return code;
}

static json_t *entry_json(const ListedTable *entry) {
    json_t *object = json_pack(
        "{so so sI}", "material", json_material(&entry->material), "positions",
        entry->files[TABLE_WDL].path ? json_integer((json_int_t)entry->positions) : json_null(),
        "bytes", (json_int_t)entry->bytes);
    json_t *damaged = json_array();
    for (TableKind kind = TABLE_WDL; kind <= TABLE_DTC; kind++) {
        const TableFile *file = &entry->files[kind];
        json_object_set_new(object, table_kind_name(kind),
                            file->path ? json_pack("{so sI}", "path", json_text(file->path),
                                                   "bytes", (json_int_t)file->size)
                                       : json_null());
        if (!file->path && (entry->kinds & 1U << kind))
            json_array_append_new(damaged, json_string(table_kind_name(kind)));
    }
    json_object_set_new(object, "damaged", damaged);
    return object;
}

#define ROW "%-16s %18s %10s %10s %10s"

static void print_entry(const ListedTable *entry, bool with_folder) {
    char sizes[TABLE_KINDS][FIGURE_SIZE];
    const char *path = NULL;
    for (int kind = TABLE_KINDS; kind-- > 0;) {
        const TableFile *file = &entry->files[kind];
        if (file->path) {
            bytes_text(file->size, sizes[kind]);
            path = file->path;
        } else {
            snprintf(sizes[kind], FIGURE_SIZE, "%s",
                     entry->kinds & 1U << kind ? WORD("damaged") : "-");
        }
    }
    print_aligned(stdout, ROW, material_name(&entry->material, (char[MATERIAL_NAME_SIZE]){0}),
                  entry->files[TABLE_WDL].path ? COUNT_TEXT(entry->positions) : "-",
                  sizes[TABLE_WDL], sizes[TABLE_DTM], sizes[TABLE_DTC]);
    if (with_folder && path) {
        char folder[PATH_SIZE];
        snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(path, '/') - path), path);
        printf("  %s", text_safe(folder, folder, sizeof folder));
    }
    end_row_of(stdout, &entry->material);
}

static ExitCode print_materials(const Invocation *call, const Tables *tables,
                                const Material *materials, size_t count) {
    bool with_folder = call->folder_count > 1;
    if (!call->json)
        print_aligned(stdout, ROW "%s%s\n", WORD("Material"), translated("Legal positions"), "WDL",
                      "DTM", "DTC", with_folder ? "  " : "", with_folder ? WORD("Folder") : "");
    ExitCode code = EXIT_DONE;
    uint64_t bytes = 0;
    uint64_t positions = 0;
    for (size_t i = 0; i < count; i++) {
        ListedTable entry = {.material = materials[i],
                             .kinds = tables_kinds(tables, &materials[i])};
        if (entry_open(&entry, call) != EXIT_DONE)
            code = EXIT_SYSTEM;
        if (call->json)
            json_print_line(entry_json(&entry));
        else
            print_entry(&entry, with_folder);
        bytes += entry.bytes;
        positions += entry.positions;
        for (int kind = 0; kind < TABLE_KINDS; kind++)
            table_file_close(&entry.files[kind]);
    }
    if (!call->json)
        say(stdout, "%s, %s positions, %s\n", TABLES_TEXT(count), COUNT_TEXT(positions),
            BYTES_TEXT(bytes));
    return code;
}

static ExitCode list_tables(const Invocation *call, const Tables *tables) {
    size_t count = tables_count(tables);
    if (count == 0) {
        say(stderr, "No tables in %s. 'xqtb gen --set starter' generates some in seconds.\n",
            FOLDERS_TEXT(call));
        return EXIT_DONE;
    }
    Material *materials = list_materials(tables);
    if (!materials)
        return report_fault(call,
                            &(Fault){.kind = FAULT_MEMORY, .message = *MESSAGE("out of memory")});
    qsort(materials, count, sizeof *materials, compare_materials);
    ExitCode code = print_materials(call, tables, materials, count);
    free(materials);
    return code;
}

static ExitCode run(const Invocation *call) {
    Fault fault;
    Tables *tables = open_tables(call, &fault);
    if (!tables)
        return report_fault(call, &fault);
    ExitCode code = list_tables(call, tables);
    tables_close(tables);
    return code;
}

const Command list_command = {
    .name = "list",
    .summary = "List the tables in the folders",
    .help = "Lists the tables in the folders, fewest pieces first, with the size of each file. "
            "Where two folders have the same file, the first counts. It checks each file's header "
            "and length; 'xqtb verify' checks the rest.",
    .examples =
        (const Example[]){
            {"xqtb list", "the tables in the default folder"},
            {"xqtb list -d small -d /data/xqtb --json", "those of two folders, with their paths"},
            {0},
        },
    .run = run,
};
