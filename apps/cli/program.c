#include "apps/cli/program.h"

#include "apps/cli/help.h"
#include "apps/common/json.h"
#include "apps/common/language/reason.h"
#include "apps/common/options.h"
#include "apps/common/report.h"
#include "platform/environment.h"
#include "platform/openmp.h"
#include "platform/terminal.h"
#include "probe/xqtb.h"

#include <stdlib.h>

/* The OpenMP runtime prints its reason and exits with 1, which is our code for a failed check. */
static void correct_exit_of_runtime(void) {
    if (!openmp_is_at_work())
        return;
    say(stderr, "xqtb: the system has too little memory or too few threads\n");
    fflush(NULL);
    _Exit(EXIT_SYSTEM);
}

/* It may give up in its own constructor already. */
__attribute__((constructor(101))) static void watch_exits(void) {
    atexit(correct_exit_of_runtime);
}

bool program_start(int *count, char ***arguments) {
    openmp_settle();
    return standard_streams_reserve() && arguments_prepare(count, arguments);
}

static ExitCode dispatch(const Invocation *call) {
    if (option_given(call, "version")) {
        puts("xqtb " XQTB_VERSION);
        return EXIT_DONE;
    }
    bool wants_help = option_given(call, "help");
    if (!call->command) {
        print_program_help(wants_help ? stdout : stderr, all_commands);
        return wants_help ? EXIT_DONE : EXIT_USAGE;
    }
    if (wants_help) {
        print_command_help(stdout, call->command);
        return EXIT_DONE;
    }
    /* Binding is meant for teams. An engine or a server would be left with one core. */
    if (!command_takes(call->command, "threads"))
        openmp_unbind();
    return call->command->run(call);
}

/* An answer that was lost outweighs whatever it said. */
static ExitCode finish_output(const Invocation *call, ExitCode code) {
    Fault fault;
    if (fflush(stdout) != 0)
        fault_record_errno(&fault, "cannot write to standard output: %s");
    else if (ferror(stdout))
        fault_record(&fault, FAULT_SYSTEM, "cannot write to standard output");
    else
        return code;
    return report_fault(call, &fault);
}

ExitCode program_run(int count, const char *const *arguments) {
    json_start();
    language_set(language_asked_for(count, arguments));
    Invocation call;
    Fault fault;
    ExitCode code;
    if (invocation_read(&call, all_commands, count, arguments, &fault))
        code = dispatch(&call);
    else if (fault.kind == FAULT_INPUT)
        code = report_usage(&call, "%s", REASON_TEXT(&fault));
    else
        code = report_fault(&call, &fault);
    code = finish_output(&call, code);
    invocation_free(&call);
    return code;
}
