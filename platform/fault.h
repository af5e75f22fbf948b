/* What went wrong, as a kind for programs and a message for people. */
#ifndef PLATFORM_FAULT_H
#define PLATFORM_FAULT_H

#include "platform/message.h"

#include <errno.h>
#include <stdbool.h>

typedef enum {
    FAULT_NONE,
    FAULT_INPUT,   /* text or an argument that makes no sense */
    FAULT_ILLEGAL, /* a well-formed position or move that the rules forbid */
    FAULT_MISSING, /* a table that is in none of the folders */
    FAULT_DAMAGED, /* a table that cannot be trusted, or of a newer format */
    FAULT_MEMORY,
    FAULT_SYSTEM,
} FaultKind;

typedef struct {
    FaultKind kind;
    char table[40]; /* the material at fault, or empty */
    Message message;
} Fault;

/* Fills in `fault`, unless it is NULL, and empties its table name. */
void fault_fill(Fault *fault, FaultKind kind, const MessageArgument *key_and_arguments);

/* The same, from a key and its arguments as MESSAGE takes them. */
#define fault_record(fault, kind, ...) fault_fill(fault, kind, KEY_AND_ARGUMENTS(__VA_ARGS__))

/* The English, in a buffer that lasts to the end of the caller's block. */
#define FAULT_TEXT(fault) message_in_english(&(fault)->message, (char[ENGLISH_SIZE]){0})

/* What the system says of errno, which stays as it is. Returns `message`. */
Message *errno_message(Message *message);

/* Records a system or memory fault, with what the system says of errno as a last argument. */
#define fault_record_errno(fault, ...)                                                             \
    fault_record(fault, errno == ENOMEM ? FAULT_MEMORY : FAULT_SYSTEM, __VA_ARGS__,                \
                 errno_message(&(Message){0}))

/* For `return FAIL(...)`. These are macros so that analysers see the false. */
#define FAIL(...) (fault_record(__VA_ARGS__), false)
#define FAIL_ERRNO(...) (fault_record_errno(__VA_ARGS__), false)
#define FAIL_MEMORY(fault) FAIL(fault, FAULT_MEMORY, "out of memory")

#endif
