/* The lesson of a defence: the file or rank on which one of its pieces must stand. */
#ifndef STUDY_THEORY_KEY_LINE_H
#define STUDY_THEORY_KEY_LINE_H

#include "study/theory/survey.h"

typedef struct {
    bool found;
    Piece piece; /* a rook, horse or cannon of the best defence */
    bool is_file;
    int line;
    Defence on, off; /* the counts of all the formations with such a piece there, and of the rest */
} KeyLine;

KeyLine key_line_find(const Inquiry *inquiry, const FormationSurvey *survey);

/* "e" or "5", as a filter reads it. */
static inline char key_line_name(const KeyLine *key) {
    return (char)((key->is_file ? 'a' : '0') + key->line);
}

#endif
