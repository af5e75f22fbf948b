/* Lists of what tables should hold, in the form of tables/digests.tsv. */
#ifndef GEN_VERIFY_DIGESTS_H
#define GEN_VERIFY_DIGESTS_H

#include "gen/verify/subject.h"

#include <stdio.h>

/* The digest of each kind, then the longest win by DTM and by DTC. "-" is a field not known. */
enum { DIGEST_FIELDS = 5, DIGEST_FIELD_SIZE = 17 };

typedef struct {
    Material material;
    char fields[DIGEST_FIELDS][DIGEST_FIELD_SIZE];
} DigestRow;

typedef struct {
    DigestRow *rows;
    size_t count;
} DigestList;

/* A line that is no row, heading or comment is a FAULT_INPUT. `name` is for that fault's text.
 * digests_free is due either way. */
bool digests_read(const char *text, const char *name, DigestList *list, Fault *fault);
void digests_free(DigestList *list);

/* The kinds of file that the list knows something of, for a material as stored. */
unsigned digests_kinds(const DigestList *list, const Material *material);

/* The row that a table's headers give. */
DigestRow digests_row(const Subject *subject);

void digests_print_heading(FILE *out);
void digests_print_row(FILE *out, const DigestRow *row);

/* Holds a table against the list. `*listed` is the set of its kinds that the list has a digest for.
 */
bool digests_check(const DigestList *list, const Subject *subject, unsigned *listed, Fault *fault);

#endif
