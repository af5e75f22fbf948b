#include "probe/public/public.h"

#include <string.h>

_Static_assert((int)XQTB_ERROR_INPUT == FAULT_INPUT && (int)XQTB_ERROR_ILLEGAL == FAULT_ILLEGAL &&
                   (int)XQTB_ERROR_MISSING == FAULT_MISSING &&
                   (int)XQTB_ERROR_DAMAGED == FAULT_DAMAGED &&
                   (int)XQTB_ERROR_MEMORY == FAULT_MEMORY && (int)XQTB_ERROR_SYSTEM == FAULT_SYSTEM,
               "a status is a fault's kind");

xqtb_status public_fault(const Fault *fault, xqtb_error *error) {
    _Static_assert(sizeof error->table >= sizeof fault->table &&
                       sizeof error->message >= ENGLISH_SIZE,
                   "an error holds any fault");
    xqtb_status status = fault->kind == FAULT_NONE ? XQTB_ERROR_SYSTEM : (xqtb_status)fault->kind;
    if (error) {
        *error = (xqtb_error){.status = status};
        memcpy(error->table, fault->table, strlen(fault->table));
        message_in_english(&fault->message, error->message);
    }
    return status;
}

xqtb_status public_refusal(const char *function, const char *cause, xqtb_error *error) {
    Fault fault;
    fault_record(&fault, FAULT_INPUT, "%s: %s", function, cause);
    return public_fault(&fault, error);
}

const char *xqtb_status_text(xqtb_status status) {
    static const char *const TEXTS[] = {
        [XQTB_OK] = "no error",
        [XQTB_ERROR_INPUT] = "bad input",
        [XQTB_ERROR_ILLEGAL] = "illegal position or move",
        [XQTB_ERROR_MISSING] = "missing table",
        [XQTB_ERROR_DAMAGED] = "damaged table",
        [XQTB_ERROR_MEMORY] = "out of memory",
        [XQTB_ERROR_SYSTEM] = "system error",
    };
    return (unsigned)status < sizeof TEXTS / sizeof *TEXTS ? TEXTS[status] : "unknown error";
}

const char *xqtb_version(void) {
    return XQTB_VERSION;
}
