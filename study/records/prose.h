/* What a book says in words: the claims and the blame in its titles and comments. */
#ifndef STUDY_RECORDS_PROSE_H
#define STUDY_RECORDS_PROSE_H

#include "index/material.h"
#include "study/records/verdict.h"

/* The claim in a title such as 第3局 马必胜单士, 七星聚会（红先和） or 三步杀. The position tells
 * which side the title's pieces belong to. */
BookClaim title_claim(const char *title, const Board *start);

/* The same for a list's cell, which must be a heading or a mate and nothing else. */
BookClaim cell_claim(const char *cell, const Board *start);

/* Whether a title names a material that is not the position's, either way round, and if so which.
 */
bool title_misnames(const char *title, const Board *start, Material *named);

/* The result that a comment states outright, leaving aside what it says of other moves. */
Verdict comment_verdict(const char *comment);

/* The same for the comment before the first move, which may also claim a mate. */
BookClaim first_comment_claim(const char *comment, const Board *start);

/* Whether a comment opens by calling its move a mistake. */
bool comment_marks_mistake(const char *comment);

#endif
