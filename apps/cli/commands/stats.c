#include "apps/cli/present/census.h"
#include "apps/common/census_json.h"
#include "apps/common/generating.h"
#include "apps/common/language/reason.h"
#include "apps/common/options.h"
#include "apps/common/report.h"
#include "study/ending.h"

static ExitCode run(const Invocation *call) {
    if (call->operand_count != 1)
        return report_usage(call, "stats needs one material, such as KRvKN");
    Fault fault;
    TableKind metric;
    if (!option_metric(call, &metric, &fault))
        return report_usage(call, "%s", REASON_TEXT(&fault));
    Material material;
    if (!ending_read_material(call->operands[0], &material, &fault))
        return report_fault(call, &fault);
    Tables *tables = open_tables(call, &fault);
    if (!tables)
        return report_fault(call, &fault);

    Census census = {0};
    bool ok = generate_if_asked(call, &material, &tables, &fault) &&
              census_take(&census, tables, &material, call->rules, &fault);
    if (ok && call->json)
        json_print_line(census_json(&census));
    else if (ok)
        chart_print(stdout, &census, metric, call->style.chinese);
    census_free(&census);
    tables_close(tables);
    return ok ? EXIT_DONE : report_fault(call, &fault);
}

const Command stats_command = {
    .name = "stats",
    .operands = "MATERIAL",
    .summary = "Count a table's wins, draws and losses, and show its longest",
    .help = "Counts the legal positions of a material by result, for each side to move. It shows "
            "the longest wins and a histogram of the distances. The side named first is Red. It "
            "reads only the headers of the files, so it is quick for any table.",
    .options =
        (const Option[]){
            {"metric", 0, "dtm|dtc", "chart the distance to mate (the default) or to a capture"},
            OPTION_GENERATE,
            {0},
        },
    .examples =
        (const Example[]){
            {"xqtb stats KRvKN", "rook against horse"},
            {"xqtb stats 车对士象全 --metric dtc",
             "rook against the full guard, by distance to a capture"},
            {"xqtb stats KRvKC --rules simple --json", "with every repetition a draw"},
            {0},
        },
    .run = run,
};
