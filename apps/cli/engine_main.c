/* xqtb-engine: `xqtb engine` for interfaces that start an engine by its path alone. */
#include "apps/cli/engine_file.h"
#include "apps/cli/program.h"
#include "apps/common/options.h"
#include "apps/common/report.h"

int main(int argc, char **argv) {
    if (!program_start(&argc, &argv))
        return EXIT_SYSTEM;
    language_set(language_asked_for(argc - 1, (const char *const *)argv + 1));
    Arguments arguments = {0};
    Fault fault;
    ExitCode code = engine_arguments(argc - 1, (const char *const *)argv + 1, &arguments, &fault)
                        ? program_run(arguments.count, (const char *const *)arguments.words)
                        : report_fault(&(Invocation){0}, &fault);
    arguments_free(&arguments);
    return code;
}
