/* Saved pages of dpxq.com, whose DhtmlXQ block leaves its moves to a script. */
#ifndef STUDY_RECORDS_SAVED_PAGE_H
#define STUDY_RECORDS_SAVED_PAGE_H

/* A copy of the text, for the caller to free, with those moves in their block and no other script
 * or style. Its lines keep their numbers. NULL if memory is short. */
char *saved_page_mend(const char *text);

#endif
