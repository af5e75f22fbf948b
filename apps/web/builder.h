/* Builds tables for the page, one material at a time. The work is a child `xqtb gen`: that is safe
 * to kill at any moment, and if it runs out of memory the server lives on. Thread-safe. */
#ifndef APPS_WEB_BUILDER_H
#define APPS_WEB_BUILDER_H

#include "apps/common/language/reason.h"
#include "apps/web/shelf.h"
#include "platform/process.h"

typedef enum { BUILD_NONE, BUILD_RUNNING, BUILD_DONE, BUILD_CANCELLED, BUILD_FAILED } BuildState;

typedef struct {
    BuildState state;
    Material material;
    double share;        /* 0 to 1 */
    double seconds_left; /* negative until it can be told */
    /* Of BUILD_FAILED, as the generator worded it. Empty if it stopped without a word. */
    char error[ENGLISH_SIZE], error_in_chinese[REASON_SIZE];
} BuildStatus;

typedef struct {
    Shelf *shelf;
    uint64_t max_positions; /* of any one table that it may be asked for */
    Monitor monitor;
    BuildStatus status; /* of the latest build */
    bool cancelling;
    Child child;
    Thread watcher;
    bool has_watcher;
} Builder;

void builder_init(Builder *builder, Shelf *shelf, uint64_t max_positions);

/* Cancels any build. */
void builder_free(Builder *builder);

/* Starts on a material and the tables below it. It is a FAULT_INPUT if a build is under way. */
bool builder_start(Builder *builder, const Material *material, Fault *fault);

/* Returns when no build is under way. The tables that were finished stay. */
void builder_cancel(Builder *builder);

BuildStatus builder_status(Builder *builder);

#endif
