/* Makes tables that hold wrong values under valid checksums. */
#ifndef TESTS_SUPPORT_FORGE_H
#define TESTS_SUPPORT_FORGE_H

#include "probe/tables.h"

/* Changes the value of a legal position as it likes. */
typedef void Forgery(const Board *board, Value *value, const void *context);

/* Writes all three files of a stored material to `folder`, with the values of `tables` after
 * `forgery`. The counts, examples and digests are those of the new values. */
void forge_table(Tables *tables, const Material *material, const char *folder, Forgery *forgery,
                 const void *context);

/* Makes the checksums of a file's bytes valid, as far as the bytes make sense. */
void forge_checksums(uint8_t *bytes, size_t size);

/* Replaces the header of a file with one of the same size, and mends the checksums. */
void forge_header(const char *folder, const char *name, void (*change)(Header *header));

/* Where a block starts in a file's bytes. */
uint64_t block_offset(const Section *section, const uint8_t *bytes, uint64_t place);

/* Writes a file of the header's layouts and symbols, and of these codes for each side's numbers.
 * All its rows are distinct. If there is a `change`, it gets each block's content before it is
 * compressed.
 */
typedef size_t ContentChange(uint8_t *content, size_t size); /* returns the new size */
void forge_file(const char *folder, Header *header, uint16_t *const codes[SIDES],
                ContentChange *change);

#endif
