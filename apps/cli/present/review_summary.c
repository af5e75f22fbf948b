#include "apps/cli/present/review_summary.h"

#include "apps/cli/present/review.h"
#include "apps/common/ending_name.h"
#include "apps/common/format.h"
#include "apps/common/gen_command.h"
#include "apps/common/generating.h"
#include "apps/common/language/say.h"

#include <stdlib.h>
#include <string.h>

enum { TABLES_SHOWN = 10, MILLION = 1000000 };

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void print_unused_part(const json_t *part) {
    const char *kind = text_at(part, "kind");
    const char *name = text_at(part, "name");
    int count = (int)json_integer_value(json_object_get(part, "count"));
    print_place(text_at(part, "file"), (int)json_integer_value(json_object_get(part, "line")));
    if (strcmp(kind, unused_kind_name(UNUSED_COLUMN)) == 0)
        say(stderr, "the column \"%s\" is not used\n", name);
    else if (strcmp(kind, unused_kind_name(UNUSED_BYTES)) == 0)
        say(stderr, "bytes after the last move are not used: %d\n", count);
    else if (strcmp(kind, unused_kind_name(UNUSED_DELETED)) == 0)
        say(stderr, "deleted records are not used: %d\n", count);
    else if (count == 1)
        say(stderr, "this text is not used: %s\n", name);
    else
        say(stderr, "%d lines of text are not used, from: %s\n", count, name);
}

void unused_print(const json_t *parts) {
    for (size_t i = 0; i < json_array_size(parts); i++)
        print_unused_part(json_array_get(parts, i));
}

static json_t *keys_of(json_t *object) {
    json_t *keys = json_array();
    for (void *each = json_object_iter(object); each; each = json_object_iter_next(object, each))
        json_array_append_new(keys, json_string(json_object_iter_key(each)));
    return keys;
}

static const char *field_words(const char *name) {
    return unused_field_is_worded(name) ? translated(name) : name;
}

static void print_unused_fields(const json_t *names) {
    size_t count = json_array_size(names);
    if (count > 0)
        say(stderr, "xqtb: these fields are not used: ");
    for (size_t i = 0; i < count; i++)
        fprintf(stderr, "%s%s", field_words(json_string_value(json_array_get(names, i))),
                i + 1 < count ? WORD(", ") : "\n");
}

static void print_wanted_table(const WantedTable *table) {
    fprintf(stderr, "  %7s  %-20s", COUNT_TEXT((uint64_t)table->records),
            material_name(&table->material, (char[MATERIAL_NAME_SIZE]){0}));
    if (table->has_estimate)
        print_aligned(stderr, "%10s%10s", SECONDS_TEXT(table->estimate.cpu_seconds),
                      BYTES_TEXT(table->estimate.memory));
    if (!table->has_estimate || !table->within_limit)
        say(stderr, table->has_estimate ? "  over --limit" : "  beyond reach");
    end_row_of(stderr, &table->material);
}

static void print_wanted_tables(const WantedTables *wanted) {
    say(stderr, "\nThe missing tables, each with its own cost:\n");
    print_aligned(stderr, "  %7s  %-20s%10s%10s\n", WORD("Records"), WORD("Table"),
                  translated("CPU time"), WORD("Memory"));
    for (size_t i = 0; i < wanted->count && i < TABLES_SHOWN; i++)
        print_wanted_table(&wanted->tables[i]);
    if (wanted->count > TABLES_SHOWN)
        say(stderr, "  and %s more, which --json lists.\n",
            COUNT_TEXT(wanted->count - TABLES_SHOWN));
}

static void advise_on_tables(const Invocation *call, const ReviewTally *tally, const Material *tops,
                             size_t top_count) {
    const WantedTables *wanted = &tally->wanted;
    print_wanted_tables(wanted);
    int within_limit = 0;
    for (size_t i = 0; i < wanted->count; i++)
        within_limit += wanted->tables[i].within_limit ? wanted->tables[i].records : 0;
    int missing = tally->statuses[STATUS_NOT_COVERED];
    if (top_count > 0)
        print_how_to_generate_all(stderr, call, tops, top_count, within_limit > 0);
    if (within_limit > 0)
        say(stderr, "That would cover %d of the %d not covered.\n", within_limit, missing);
    if (within_limit < missing)
        say(stderr, "--generate leaves out tables of over %s million positions: see --limit.\n",
            COUNT_TEXT(wanted->most_positions / MILLION));
}

static json_t *wanted_json(const WantedTables *wanted) {
    json_t *array = json_array();
    for (size_t i = 0; i < wanted->count; i++) {
        const WantedTable *table = &wanted->tables[i];
        json_t *object = json_pack("{so si sb}", "table", json_material(&table->material),
                                   "records", table->records, "within_limit", table->within_limit);
        if (table->has_estimate)
            json_object_update_new(object, json_pack("{so sf so}", "positions",
                                                     json_count(table->estimate.positions),
                                                     "cpu_seconds", table->estimate.cpu_seconds,
                                                     "memory", json_count(table->estimate.memory)));
        json_array_append_new(array, object);
    }
    return array;
}

static json_t *summary_json(const ReviewTally *tally, json_t *fields, const char *command) {
    json_t *object = json_pack("{ss si si}", "type", "summary", "diagrams", tally->diagrams,
                               "games", tally->games);
    for (Status status = STATUS_CONFIRMED; status <= STATUS_NOT_COVERED; status++)
        json_object_set_new(object, status_name(status), json_integer(tally->statuses[status]));
    json_object_update_new(object, json_pack("{si si}", "end_only", tally->end_only, "prefaces",
                                             tally->statuses[STATUS_PREFACE]));
    json_object_update_new(object,
                           json_pack("{si si sO sO so so}", "errors", tally->errors, "passed_over",
                                     tally->passed_over, "unused", tally->unused, "unused_fields",
                                     fields, "missing", wanted_json(&tally->wanted), "command",
                                     command ? json_text(command) : json_null()));
    return object;
}

static void print_counts(const ReviewTally *tally) {
    const int *statuses = tally->statuses;
    say(stdout, "\n%s and %s: %d confirmed",
        SAID(tally->diagrams == 1 ? "%d diagram" : "%d diagrams", tally->diagrams),
        SAID(tally->games == 1 ? "%d game" : "%d games", tally->games),
        statuses[STATUS_CONFIRMED] - tally->end_only);
    if (tally->end_only > 0)
        say(stdout, ", %d with only the end checked", tally->end_only);
    say(stdout, ", %d contradicted", statuses[STATUS_CONTRADICTED]);
    if (statuses[STATUS_NO_VERDICT] > 0)
        say(stdout, ", %d with no verdict", statuses[STATUS_NO_VERDICT]);
    say(stdout, ", %d not covered.", statuses[STATUS_NOT_COVERED]);
    if (statuses[STATUS_PREFACE] > 0)
        say(stdout,
            statuses[STATUS_PREFACE] == 1 ? " %d heading or preface." : " %d headings or prefaces.",
            statuses[STATUS_PREFACE]);
    if (tally->errors > 0)
        say(stdout, tally->errors == 1 ? " %d error." : " %d errors.", tally->errors);
    if (tally->passed_over > 0)
        say(stdout,
            tally->passed_over == 1 ? " %d file of another kind was passed over."
                                    : " %d files of other kinds were passed over.",
            tally->passed_over);
    putchar('\n');
}

/* If every table is over the limit, the command is for the first that can be built at all. */
static size_t tables_to_build(const WantedTables *wanted, Material *tops) {
    size_t count = wanted_tops(wanted, tops);
    if (count == 0 && wanted->count > 0 && wanted->tables[0].has_estimate)
        tops[count++] = wanted->tables[0].material;
    return count;
}

void summary_print(const Invocation *call, const ReviewTally *tally) {
    Material *tops = calloc(tally->wanted.count + 1, sizeof *tops);
    size_t top_count = tops ? tables_to_build(&tally->wanted, tops) : 0;
    json_t *fields = keys_of(tally->unused_fields);
    fflush(stdout);
    print_unused_fields(fields);
    if (tally->wanted.count > 0)
        advise_on_tables(call, tally, tops, top_count);
    char *command = top_count > 0 ? gen_command_for(call, tops, top_count) : NULL;
    if (call->json)
        json_print_line(summary_json(tally, fields, command));
    else if (tally_records(tally) > 0)
        print_counts(tally);
    free(command);
    json_decref(fields);
    free(tops);
}
