#include "platform/fault.h"

void fault_fill(Fault *fault, FaultKind kind, const MessageArgument *key_and_arguments) {
    if (!fault)
        return;
    /* Made apart, so that the old message may be one of the arguments. */
    fault->message = *message_make(&(Message){0}, key_and_arguments);
    fault->kind = kind;
    fault->table[0] = '\0';
}
