/* Builds tables for a test. A fault fails it. */
#ifndef TESTS_SUPPORT_BUILD_H
#define TESTS_SUPPORT_BUILD_H

#include "gen/kernels/kernels.h"

typedef enum {
    AS_USUAL,
    WITHOUT_WINS, /* even small tables take the form of large ones, with only losses' distances */
    CRAMPED,      /* likewise, under the tightest ceiling on memory and in many blocks */
    BUILD_MANNERS
} BuildManner;

/* Builds a material and all below it. With no kernels it takes the widest. */
void build_with_sub_tables(const Material *material, const char *folder, BuildManner manner,
                           const Kernels *kernels);

/* Lists the kernels that this machine can run, from the plain ones on, and last those that are as
 * wide as AVX-512's but need no such machine. Returns their number. */
int kernels_to_test(const Kernels *found[MOST_UNITS + 1]);

/* Fails unless both folders have the same three files of a material. */
void assert_same_files(const char *material, const char *folder, const char *other);

#endif
