#include "apps/cli/jobs/listing.h"
#include "apps/cli/jobs/request.h"
#include "apps/common/ending_name.h"
#include "apps/common/folders.h"
#include "apps/common/format.h"
#include "apps/common/json.h"
#include "apps/common/language/say.h"
#include "apps/common/options.h"
#include "apps/common/report.h"
#include "board/notation/unicode.h"
#include "gen/run/holes.h"
#include "platform/paths.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Material material;
    unsigned kinds;               /* those that have a file */
    TableFile files[TABLE_KINDS]; /* one that is absent or damaged has no path */
    uint64_t bytes, positions;
    bool complete;
    Unfinished unfinished;
} ListedTable;

typedef struct {
    const Invocation *call;
    const Tables *tables;
    ScratchFolder *folders; /* one for each of the call's */
    Wanted found;           /* those that have a file, or are being built */
    Holes holes;
} TableList;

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

static ExitCode entry_find_progress(ListedTable *entry, const TableList *list) {
    for (int i = 0; i < list->call->folder_count && !entry->unfinished.begun; i++) {
        Fault fault;
        if (entry->kinds != ALL_KINDS &&
            !unfinished_table(&list->folders[i], &entry->material, entry->kinds, &entry->unfinished,
                              &fault))
            return report_fault(list->call, &fault);
    }
    return EXIT_DONE;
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
    json_object_set_new(object, "complete", json_boolean(entry->complete));
    json_object_set_new(object, "in_progress", unfinished_json(entry->unfinished));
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
    if (!entry->complete)
        say(stdout, "  lacks tables below");
    print_unfinished(entry->unfinished);
    end_row_of(stdout, &entry->material);
}

static ExitCode print_materials(const TableList *list) {
    const Invocation *call = list->call;
    bool with_folder = call->folder_count > 1;
    if (!call->json)
        print_aligned(stdout, ROW "%s%s\n", WORD("Material"), translated("Legal positions"), "WDL",
                      "DTM", "DTC", with_folder ? "  " : "", with_folder ? WORD("Folder") : "");
    ExitCode code = EXIT_DONE;
    uint64_t bytes = 0;
    uint64_t positions = 0;
    for (size_t i = 0; i < list->found.count; i++) {
        const Neighbourhood *around = holes_around(&list->holes, &list->found.materials[i]);
        ListedTable entry = {.material = around->material,
                             .kinds = around->kinds,
                             .complete =
                                 !((around->kinds | 1U << TABLE_WDL) & ~around->kinds_below)};
        if (entry_find_progress(&entry, list) != EXIT_DONE)
            code = EXIT_SYSTEM;
        if (!entry.kinds && !entry.unfinished.begun)
            continue;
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
        say(stdout, "%s, %s positions, %s\n", TABLES_TEXT(tables_count(list->tables)),
            COUNT_TEXT(positions), BYTES_TEXT(bytes));
    return code;
}

static bool add_if_new(void *context, const Material *material, Fault *fault) {
    Wanted *found = context;
    return material_is_among(material, found->materials, found->count) ||
           request_add_material(found, material, fault);
}

static bool gather_materials(TableList *list, Fault *fault) {
    const Invocation *call = list->call;
    list->folders = calloc((size_t)call->folder_count, sizeof *list->folders);
    bool ok = list->folders || FAIL_MEMORY(fault);
    for (size_t i = 0; ok && i < tables_count(list->tables); i++) {
        Material material = tables_material(list->tables, i);
        ok = request_add_material(&list->found, &material, fault);
    }
    for (int i = 0; ok && i < call->folder_count; i++) {
        RunSettings settings = {.folders = &call->folders[i],
                                .folder_count = 1,
                                .scratch = option_value(call, "scratch")};
        ok = scratch_folder_of(&settings, &list->folders[i], fault) &&
             unfinished_visit(&list->folders[i], add_if_new, &list->found, fault);
    }
    return ok &&
           holes_find(&list->holes, list->tables, list->found.materials, list->found.count, fault);
}

static ExitCode list_tables(TableList *list) {
    if (list->found.count == 0) {
        say(stderr, "No tables in %s. 'xqtb gen --set starter' generates some in seconds.\n",
            FOLDERS_TEXT(list->call));
        return EXIT_DONE;
    }
    qsort(list->found.materials, list->found.count, sizeof *list->found.materials,
          compare_materials);
    return print_materials(list);
}

static ExitCode run(const Invocation *call) {
    Fault fault;
    Tables *tables = open_tables(call, &fault);
    TableList list = {.call = call, .tables = tables};
    ExitCode code =
        tables && gather_materials(&list, &fault) ? list_tables(&list) : report_fault(call, &fault);
    holes_free(&list.holes);
    free(list.found.materials);
    free(list.folders);
    tables_close(tables);
    return code;
}

const Command list_command = {
    .name = "list",
    .summary = "List the tables in the folders",
    .help = "Lists the tables in the folders, fewest pieces first, with the size of each file. "
            "Where two folders have the same file, the first counts. It checks each file's header "
            "and length; 'xqtb verify' checks the rest.\n\n"
            "It also says which tables lack some of those below them, and how far gen has come "
            "with those that are unfinished.",
    .options =
        (const Option[]){
            {"scratch", 0, "DIR", "where gen saved its progress, if not beside the tables"},
            {0},
        },
    .examples =
        (const Example[]){
            {"xqtb list", "the tables in the default folder"},
            {"xqtb list -d small -d /data/xqtb --json", "those of two folders, with their paths"},
            {0},
        },
    .run = run,
};
