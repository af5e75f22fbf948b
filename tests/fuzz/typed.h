/* What the targets for typed text share. */
#ifndef TESTS_FUZZ_TYPED_H
#define TESTS_FUZZ_TYPED_H

#include "board/notation/unicode.h"
#include "platform/fault.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool condition) {
    if (!condition)
        abort();
}

/* The input as a string, for the caller to free. */
static inline char *typed_text(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    require(text != NULL);
    memcpy(text, data, size);
    return text;
}

static inline void require_safe(const char *text) {
    char safe[sizeof(Fault)];
    require(strcmp(text, text_safe(text, safe, sizeof safe)) == 0);
}

/* A refusal blames the input, and gives a cause that is safe to show. */
static inline void require_refusal(const Fault *fault) {
    require(fault->kind == FAULT_INPUT || fault->kind == FAULT_ILLEGAL);
    require(FAULT_TEXT(fault)[0] != '\0');
    require_safe(FAULT_TEXT(fault));
}

#endif
