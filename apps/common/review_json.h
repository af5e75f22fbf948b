/* A reviewed record as JSON, for `review --json` and for the page. docs/review.md has the fields.
 */
#ifndef APPS_COMMON_REVIEW_JSON_H
#define APPS_COMMON_REVIEW_JSON_H

#include "apps/common/json.h"
#include "study/review/review.h"

/* `with_tree` is for a reader that walks the record on a board. It adds the "nodes", gives each
 * mistake and line end its "node" among them, and names the "right" moves in every notation. */
json_t *review_json(const char *file, const Record *record, const Review *review, bool with_tree);

/* A part of a file that no record uses; a field is not one, since it recurs in every record. */
json_t *unused_json(const char *file, const Unused *unused);

#endif
