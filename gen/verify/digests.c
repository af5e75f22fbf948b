#include "gen/verify/digests.h"

#include "board/notation/unicode.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char BLANKS[] = " \t\r";
static const char UNKNOWN[] = "-";
static const char FIRST_HEADING[] = "material";

static const struct {
    const char *heading, *words;
    TableKind kind;
} FIELDS[DIGEST_FIELDS] = {{"wdl", N_("digest"), TABLE_WDL},
                           {"dtm", N_("digest"), TABLE_DTM},
                           {"dtc", N_("digest"), TABLE_DTC},
                           {"longest_dtm", "longest win", TABLE_DTM},
                           {"longest_dtc", "longest win", TABLE_DTC}};

static bool is_digest(int field) {
    return field < TABLE_KINDS;
}

static bool field_is_valid(int field, const char *text) {
    size_t length = strlen(text);
    if (is_digest(field))
        return length == DIGEST_FIELD_SIZE - 1 && strspn(text, "0123456789abcdef") == length;
    return length < DIGEST_FIELD_SIZE && strspn(text, "0123456789") == length;
}

/* Adds the row of a line, if it has one. */
static bool read_line(char *line, DigestList *list) {
    char *rest = NULL;
    const char *word = strtok_r(line, BLANKS, &rest);
    if (!word || word[0] == '#' || strcmp(word, FIRST_HEADING) == 0)
        return true;
    DigestRow *row = &list->rows[list->count++];
    if (!material_read(word, &row->material, NULL))
        return false;
    row->material = material_stored(&row->material);
    for (int field = 0; field < DIGEST_FIELDS; field++) {
        word = strtok_r(NULL, BLANKS, &rest);
        if (!word || (strcmp(word, UNKNOWN) != 0 && !field_is_valid(field, word)))
            return false;
        snprintf(row->fields[field], DIGEST_FIELD_SIZE, "%s", word);
    }
    return strtok_r(NULL, BLANKS, &rest) == NULL;
}

bool digests_read(const char *text, const char *name, DigestList *list, Fault *fault) {
    size_t lines = 1;
    for (const char *at = text; *at; at++)
        lines += *at == '\n';
    *list = (DigestList){.rows = calloc(lines, sizeof *list->rows)};
    char *copy = strdup(text);
    bool ok = (copy && list->rows) || FAIL_MEMORY(fault);
    char *rest = copy;
    for (size_t line = 1; ok && rest; line++)
        ok = read_line(text_cut(&rest, '\n'), list) ||
             FAIL(fault, FAULT_INPUT,
                  "line %zu of %s is not a material, three digests and two distances", line, name);
    free(copy);
    return ok;
}

void digests_free(DigestList *list) {
    free(list->rows);
    *list = (DigestList){0};
}

unsigned digests_kinds(const DigestList *list, const Material *material) {
    unsigned kinds = 0;
    for (const DigestRow *row = list->rows; row < list->rows + list->count; row++)
        for (int field = 0; field < DIGEST_FIELDS && material_equals(&row->material, material);
             field++)
            if (strcmp(row->fields[field], UNKNOWN) != 0)
                kinds |= 1U << FIELDS[field].kind;
    return kinds;
}

static int longest_win(const Header *header) {
    int longest = 0;
    for (int side = 0; side < header->section_count; side++)
        for (uint32_t i = 0; i < header->sections[side].symbol_count; i++) {
            const Symbol *symbol = &header->sections[side].symbols[i];
            if (symbol->result > DRAW && symbol->distance > longest)
                longest = symbol->distance;
        }
    return longest;
}

DigestRow digests_row(const Subject *subject) {
    DigestRow row = {.material = subject->material};
    for (int field = 0; field < DIGEST_FIELDS; field++) {
        const TableFile *file = subject->files[FIELDS[field].kind];
        if (!file)
            snprintf(row.fields[field], DIGEST_FIELD_SIZE, "%s", UNKNOWN);
        else if (is_digest(field))
            snprintf(row.fields[field], DIGEST_FIELD_SIZE, "%016" PRIx64, file->header.digest);
        else
            snprintf(row.fields[field], DIGEST_FIELD_SIZE, "%d", longest_win(&file->header));
    }
    return row;
}

void digests_print_heading(FILE *out) {
    fputs(FIRST_HEADING, out);
    for (int field = 0; field < DIGEST_FIELDS; field++)
        fprintf(out, "\t%s", FIELDS[field].heading);
    fputc('\n', out);
}

void digests_print_row(FILE *out, const DigestRow *row) {
    char name[MATERIAL_NAME_SIZE];
    fputs(material_name(&row->material, name), out);
    for (int field = 0; field < DIGEST_FIELDS; field++)
        fprintf(out, "\t%s", row->fields[field]);
    fputc('\n', out);
}

bool digests_check(const DigestList *list, const Subject *subject, unsigned *listed, Fault *fault) {
    DigestRow found = digests_row(subject);
    *listed = 0;
    for (const DigestRow *row = list->rows; row < list->rows + list->count; row++) {
        if (!material_equals(&row->material, &subject->material))
            continue;
        for (int field = 0; field < DIGEST_FIELDS; field++) {
            TableKind kind = FIELDS[field].kind;
            if (!subject->files[kind] || strcmp(row->fields[field], UNKNOWN) == 0)
                continue;
            if (strcmp(row->fields[field], found.fields[field]) != 0)
                return subject_refute(subject, kind, fault,
                                      MESSAGE("its %s is %s, but the list has %s",
                                              AS_WORD(FIELDS[field].words), found.fields[field],
                                              row->fields[field]));
            if (is_digest(field))
                *listed |= 1U << kind;
        }
    }
    return true;
}
