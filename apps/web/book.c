/* The page's routes for a book. The server keeps nothing: each request brings the files. */
#include "apps/web/book_files.h"
#include "apps/web/played.h"
#include "apps/web/routes.h"

#include "apps/common/language/say.h"
#include "apps/common/options.h"
#include "apps/common/review_json.h"
#include "study/records/reader.h"

enum { RECORDS_PER_PAGE = 50, NAMES_LISTED = 20 };

/* What the files leave unused. The lists stop short, and the counts go on. */
typedef struct {
    json_t *parts, *fields;
    size_t count;
} Leftovers;

/* The records from `first` to `last`, counted from 1, are reviewed and listed. */
typedef struct {
    const HttpRequest *request;
    size_t first, last;
    bool with_tree;

    const char *file; /* the one in hand */
    Leftovers of_file, of_book;
    size_t count, passed_count;
    json_t *records, *passed_over;
} BookReading;

/* Counts one more record, and returns whether it is among those to list. */
static bool count_record(BookReading *book) {
    return ++book->count >= book->first && book->count <= book->last;
}

/* What the command line words from the review itself, and so is not in its JSON. */
static json_t *grounds_json(const Record *record, const Review *review) {
    json_t *wrong_moves = json_array();
    for (int i = 0; i < review->mistake_count; i++)
        if (review->mistakes[i].contradicts)
            json_array_append_new(wrong_moves, json_integer(review->mistakes[i].node));
    return json_pack("{sb sb so sb}", "set_up", record_is_set_up(record), "wrong_verdict",
                     review->wrong_verdict, "wrong_moves", wrong_moves, "result_differs",
                     review_result_differs(record, review));
}

static json_t *reviewed_json(const BookReading *book, const Record *record, const Review *review) {
    json_t *object = review_json(book->file, record, review, book->with_tree);
    if (record->is_preface)
        return object;
    const HttpRequest *request = book->request;
    const Board *start = &record->start;
    Material material = material_of(start);
    json_object_update_new(object, grounds_json(record, review));
    json_object_update_new(
        object, json_pack("{so si so}", "start",
                          record->quiet_plies
                              ? counted_fen_json(start, record->quiet_plies, record->first_number)
                              : json_fen(start),
                          "first_number", record->first_number, "start_material",
                          ending_json(request, &material)));
    if (review->entry != NO_NODE) {
        material = material_of(&record->nodes[review->entry].board);
        json_object_set_new(object, "entry_material", ending_json(request, &material));
    }
    if (review->missing_at != NO_NODE)
        json_object_set_new(object, "table", ending_json(request, &review->missing));
    if (record->misnamed)
        json_object_set_new(object, "title_names", ending_json(request, &record->title_material));
    return object;
}

/* `line` is 0 for a file that cannot be read at all. */
static void list_entry(BookReading *book, json_t *object, int line, const char *title) {
    json_object_update_new(object, json_pack("{so so si so}", "number", json_count(book->count),
                                             "file", json_text(book->file), "line", line, "title",
                                             json_text(title)));
    json_array_append_new(book->records, object);
}

/* A record that cannot be read or reviewed has "error" in place of the findings. */
static void take_record(void *context, const Record *record) {
    BookReading *book = context;
    if (!count_record(book))
        return;
    const HttpRequest *request = book->request;
    Fault fault = record->fault;
    Review review = {0};
    bool reviewed =
        record_is_sound(record) &&
        review_record(request->tables, request->site->call->rules, record, &review, &fault);
    list_entry(book,
               reviewed ? reviewed_json(book, record, &review) : public_fault_json(request, &fault),
               record->line, record->title);
    review_free(&review);
}

static void take_unused(void *context, const Unused *unused) {
    BookReading *book = context;
    Leftovers *left = &book->of_file;
    if (unused->kind != UNUSED_FIELD) {
        if (book->of_book.count + left->count++ < NAMES_LISTED)
            json_array_append_new(left->parts, unused_json(book->file, unused));
        return;
    }
    const char *name = unused->name;
    json_object_set_new(left->fields, name,
                        json_text(unused_field_is_worded(name) ? in_chinese(name) : name));
}

/* What a file leaves unused matters only if it has records. */
static ReadOutcome read_file(BookReading *book, const BookFile *file, Fault *fault) {
    const Invocation *call = book->request->site->call;
    RecordSink sink = {.ranks = call->ranks,
                       .ranks_given = option_given(call, "ranks"),
                       .script = call->script,
                       .encoding = option_value(call, "encoding"),
                       .take = take_record,
                       .name_unused = take_unused,
                       .context = book};
    book->file = file->name;
    book->of_file = (Leftovers){json_array(), json_object(), 0};
    ReadOutcome outcome = records_read(file->bytes, file->size, &sink, fault);
    if (outcome == READING_DONE) {
        json_array_extend(book->of_book.parts, book->of_file.parts);
        json_object_update(book->of_book.fields, book->of_file.fields);
        book->of_book.count += book->of_file.count;
    }
    json_decref(book->of_file.parts);
    json_decref(book->of_file.fields);
    if (outcome == READING_FOREIGN)
        records_name_foreign(file->name, fault);
    return outcome;
}

/* As in a folder that `review` reads, files of other kinds are passed over. */
static bool read_files(BookReading *book, const BookFiles *files, Fault *fault) {
    if (files->count == 1)
        return read_file(book, files->list, fault) == READING_DONE;
    for (const BookFile *file = files->list; file < files->list + files->count; file++) {
        ReadOutcome outcome = read_file(book, file, fault);
        if (outcome == READING_FOREIGN && !records_name_promises(file->name)) {
            if (book->passed_count++ < NAMES_LISTED)
                json_array_append_new(book->passed_over, json_text(file->name));
        } else if (outcome != READING_DONE && count_record(book)) {
            list_entry(book, public_fault_json(book->request, fault), 0, "");
        }
    }
    return book->count > 0 ||
           FAIL(fault, FAULT_INPUT, "none of these files has a position or a game");
}

/* "unused_fields" maps each name to its Chinese. */
static json_t *read_book(BookReading book, Fault *fault) {
    book.records = json_array();
    book.passed_over = json_array();
    book.of_book = (Leftovers){json_array(), json_object(), 0};
    BookFiles files;
    bool read = book_files_read(book.request, &files, fault) && read_files(&book, &files, fault);
    json_t *object =
        json_pack("{so? so si so so so so so so}", "digest", read ? book_digest_json(&files) : NULL,
                  "count", json_count(book.count), "per_page", RECORDS_PER_PAGE, "records",
                  book.records, "unused", book.of_book.parts, "unused_count",
                  json_count(book.of_book.count), "unused_fields", book.of_book.fields,
                  "passed_over", book.passed_over, "passed_count", json_count(book.passed_count));
    book_files_free(&files);
    if (read)
        return object;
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
