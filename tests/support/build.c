#include "tests/support/build.h"

#include "gen/build.h"
#include "gen/estimate.h"
#include "probe/format.h"
#include "tests/support/cmocka.h"
#include "tests/support/folders.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

extern const Kernels KERNELS_EMULATED;

void build_with_sub_tables(const Material *material, const char *folder, BuildManner manner,
                           const Kernels *kernels) {
    Material *tables = NULL;
    size_t count = 0;
    assert_true(material_closure(material, 1, &tables, &count, NULL));
    for (size_t i = 0; i < count; i++) {
        BuildEstimate estimate;
        assert_true(build_estimate(&tables[i], ALL_KINDS, 1, 0, &estimate, NULL));
        Workspace *workspace = workspace_new(manner == CRAMPED ? estimate.least_memory : 0, folder);
        assert_non_null(workspace);
        BuildJob job = {.material = tables[i],
                        .kinds = ALL_KINDS,
                        .folders = &folder,
                        .folder_count = 1,
                        .scratch = folder,
                        .progress_extension = "progress",
                        .threads = 1,
                        .kernels = kernels,
                        .least_blocks = manner == CRAMPED ? 20 : 0,
                        .always_omit_wins = manner != AS_USUAL,
                        .save_seconds = DBL_MAX};
        Fault fault;
        if (!build_table(&job, workspace, &fault))
            fail_msg("%s", FAULT_TEXT(&fault));
        workspace_free(workspace);
    }
    free(tables);
}

int kernels_to_test(const Kernels *found[MOST_UNITS + 1]) {
    int count = kernels_available(found);
    found[count] = &KERNELS_EMULATED;
    return count + 1;
}

void assert_same_files(const char *material, const char *folder, const char *other) {
    for (int kind = 0; kind < TABLE_KINDS; kind++) {
        char file[64];
        snprintf(file, sizeof file, "%s.%s", material, table_kind_name((TableKind)kind));
        size_t sizes[2];
        void *found = read_whole_file(folder, file, &sizes[0]);
        void *expected = read_whole_file(other, file, &sizes[1]);
        assert_int_equal(sizes[0], sizes[1]);
        assert_memory_equal(found, expected, sizes[0]);
        free(found);
        free(expected);
    }
}
