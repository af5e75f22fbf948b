#include "apps/common/report.h"

#include "apps/common/gen_command.h"
#include "apps/common/generating.h"
#include "apps/common/language/reason.h"
#include "apps/common/language/say.h"

#include <stdarg.h>
#include <stdlib.h>

ExitCode exit_code_of(const Fault *fault) {
    switch (fault->kind) {
    case FAULT_NONE:
        return EXIT_DONE;
    case FAULT_INPUT:
    case FAULT_ILLEGAL:
        return EXIT_USAGE;
    case FAULT_MISSING:
        return EXIT_MISSING;
    default:
        return EXIT_SYSTEM;
    }
}

ExitCode report_fault(const Invocation *call, const Fault *fault) {

    fflush(stdout); /* keeps the order where both streams go to one place */
    fprintf(stderr, "xqtb: %s\n", REASON_TEXT(fault));
    Material material;
    if (fault_missing_table(fault, &material))
        print_how_to_generate(stderr, call, &material);
    return exit_code_of(fault);
}

ExitCode report_usage(const Invocation *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "xqtb: %s\n",
            vsay_into((char[SAYING_SIZE]){0}, SAYING_SIZE, format, arguments));
    va_end(arguments);
    if (call->command)
        say(stderr, "See 'xqtb %s --help'.\n", call->command->name);
    else
        say(stderr, "See 'xqtb --help'.\n");
    return EXIT_USAGE;
}

json_t *json_fault(const Invocation *call, const Fault *fault) {
    json_t *object = json_pack("{so si}", "error", json_text(FAULT_TEXT(fault)), "code",
                               (int)exit_code_of(fault));
    Material material;
    if (fault_missing_table(fault, &material)) {
        json_object_set_new(object, "table", json_material(&material));
        char *command = gen_command_for(call, &material, 1);
        if (command)
            json_object_set_new(object, "command", json_text(command));
        free(command);
    }
    return object;
}
