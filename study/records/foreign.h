/* Files that are no books, or none that can be read. */
#ifndef STUDY_RECORDS_FOREIGN_H
#define STUDY_RECORDS_FOREIGN_H

#include "platform/fault.h"

#include <stddef.h>

/* Names the file's kind, and the formats that are read. */
void refuse_kind(const char *kind, Fault *fault);

/* The same, for a file of no known kind. `cause` is a phrase of the catalogue. */
void refuse_as_no_book(const char *cause, Fault *fault);

/* The kind of file that its first bytes show, or NULL. */
const char *kind_by_magic(const char *bytes, size_t size);

/* Of bytes that are no text in any encoding that was tried: whether they were never meant to be. */
bool seems_binary(const char *bytes, size_t size);

/* Whether a file's name says that it holds records, so that it is damaged if it seems foreign. */
bool records_name_promises(const char *name);

/* Rewords the fault of a foreign file, if its name shows a format that its content does not. */
void records_name_foreign(const char *name, Fault *fault);

#endif
