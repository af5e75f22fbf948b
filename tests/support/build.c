#include "tests/support/build.h"

#include "gen/build.h"
#include "gen/estimate.h"
#include "tests/support/cmocka.h"

#include <float.h>
#include <stdlib.h>

void build_with_sub_tables(const Material *material, const char *folder, BuildManner manner) {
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
                        .always_omit_wins = manner != AS_USUAL,
                        .save_seconds = DBL_MAX};
        Fault fault;
        if (!build_table(&job, workspace, &fault))
            fail_msg("%s", FAULT_TEXT(&fault));
        workspace_free(workspace);
    }
    free(tables);
}
