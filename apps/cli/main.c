#include "apps/cli/double_click.h"
#include "apps/cli/program.h"
#include "platform/terminal.h"

int main(int argc, char **argv) {
    if (!program_start(&argc, &argv))
        return EXIT_SYSTEM;
    if (argc == 1 && has_own_window())
        return explore_in_browser();
    return program_run(argc - 1, (const char *const *)argv + 1);
}
