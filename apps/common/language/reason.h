/* A message, such as a fault's reason, worded for people. platform/message.h has the English. */
#ifndef APPS_COMMON_LANGUAGE_REASON_H
#define APPS_COMMON_LANGUAGE_REASON_H

#include "platform/message.h"

enum { REASON_SIZE = 1024 };

/* Returns `text`. A key or a word that the catalogue lacks stays English. */
char *reason_in_chinese(const Message *message, char text[REASON_SIZE]);

/* In the language that is spoken, and safe to show. */
char *reason_words(const Message *message, char text[REASON_SIZE]);
#define REASON_TEXT(fault) reason_words(&(fault)->message, (char[REASON_SIZE]){0})

#endif
