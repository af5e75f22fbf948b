/* The page's routes for a book. The server keeps nothing: each request brings the file. */
#include "apps/web/played.h"
#include "apps/web/routes.h"

#include "apps/common/options.h"
#include "apps/common/review_json.h"
#include "study/records/reader.h"

enum { RECORDS_PER_PAGE = 50, UNUSED_LISTED = 20 };

/* The records from `first` to `last`, counted from 1, are reviewed and listed. */
typedef struct {
    const HttpRequest *request;
    const char *name;
    size_t first, last;
    bool with_tree;
    size_t count, unused_count;
    json_t *records, *unused, *unused_fields;
} BookReading;

/* A record that cannot be read or reviewed has "error" in place of the findings. */
static void take_record(void *context, const Record *record) {
    BookReading *book = context;
    if (++book->count < book->first || book->count > book->last)
        return;
    const HttpRequest *request = book->request;
    Fault fault = record->fault;
    Review review = {0};
    bool reviewed =
        record_is_sound(record) &&
        review_record(request->tables, request->site->call->rules, record, &review, &fault);
    json_t *object = reviewed ? review_json(book->name, record, &review, book->with_tree)
                              : public_fault_json(request, &fault);
    review_free(&review);
    if (reviewed)
        json_object_update_new(object,
                               json_pack("{so si}", "start",
                                         record->quiet_plies
                                             ? counted_fen_json(&record->start, record->quiet_plies,
                                                                record->first_number)
                                             : json_fen(&record->start),
                                         "first_number", record->first_number));
    json_object_update_new(object,
                           json_pack("{so si so}", "number", json_count(book->count), "line",
                                     record->line, "title", json_text(record->title)));
    json_array_append_new(book->records, object);
}

static void take_unused(void *context, const Unused *unused) {
    BookReading *book = context;
    if (unused->kind == UNUSED_FIELD)
        json_object_set_new(book->unused_fields, unused->name, json_true());
    else if (book->unused_count++ < UNUSED_LISTED)
        json_array_append_new(book->unused, unused_json(book->name, unused));
}

static json_t *read_book(BookReading book, Fault *fault) {
    const HttpRequest *request = book.request;
    const Invocation *call = request->site->call;
    book.name = request_needs(request, "name", fault);
    if (!book.name)
        return NULL;
    RecordSink sink = {.ranks = call->ranks,
                       .ranks_given = option_given(call, "ranks"),
                       .script = call->script,
                       .encoding = option_value(call, "encoding"),
                       .take = take_record,
                       .name_unused = take_unused,
                       .context = &book};
    book.records = json_array();
    book.unused = json_array();
    book.unused_fields = json_object();
    ReadOutcome outcome =
        records_read(request->body ? request->body : "", request->body_size, &sink, fault);
    json_t *object =
        json_pack("{so si so so so so}", "count", json_count(book.count), "per_page",
                  RECORDS_PER_PAGE, "records", book.records, "unused", book.unused, "unused_count",
                  json_count(book.unused_count), "unused_fields", book.unused_fields);
    if (outcome == READING_DONE)
        return object;
    if (outcome == READING_FOREIGN)
        records_name_foreign(book.name, fault);
    json_decref(object);
    return NULL;
}

/* The records of one `page` of the list, without their moves. */
json_t *page_book(const HttpRequest *request, Fault *fault) {
    size_t page = 1;
    if (!request_count(request, "page", &page, fault))
        return NULL;
    size_t last = page * RECORDS_PER_PAGE;
    return read_book(
        (BookReading){.request = request, .first = last - RECORDS_PER_PAGE + 1, .last = last},
        fault);
}

/* The same, but the list has only the `record` of that number, with its tree of moves. */
json_t *page_record(const HttpRequest *request, Fault *fault) {
    size_t number = 1;
    if (!request_count(request, "record", &number, fault))
        return NULL;
    return read_book(
        (BookReading){.request = request, .first = number, .last = number, .with_tree = true},
        fault);
}
