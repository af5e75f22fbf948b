#include "gen/storage/ledger.h"

#include "platform/memory.h"

#include <stdlib.h>

/* A record is the count of a list, and then that list, packed. */
typedef enum { OF_WORDS, OF_LIKE_WORDS, OF_CHANGES } RecordForm;
typedef uint16_t RecordHead;

/* With fewer words in so many columns, a list's neighbours have too little in common. */
enum { ALIKE = 8 };

/* A row shares its model's record if that leaves no more than one of its changes in so many. */
enum { LIKENESS = 2 };

/* A worker's rows. That of the changes is empty between calls, and that of the bytes is two long.
 */
typedef enum { LIST_ROOM, CHANGES_ROOM, DIFFERENCES_ROOM, BYTES_ROOM, ROOMS = BYTES_ROOM + 2 } Room;

static Bitboard *room_at(const Packer *packer, int worker, Room room) {
    return packer->rooms + ((size_t)worker * ROOMS + room) * (packer->grid->stride + ROW_ALIGNMENT);
}

static void clear_changes(void *context, Worker *worker, uint32_t number) {
    (void)worker;
    const Packer *packer = context;
    memset(room_at(packer, (int)number, CHANGES_ROOM), 0, packer->grid->stride * sizeof(Bitboard));
}

bool packer_init(Packer *packer, const Grid *grid, Team *team, Fault *fault) {
    packer->grid = grid;
    piece_orders_init(&packer->orders);
    size_t words = (size_t)team->size * ROOMS * (grid->stride + ROW_ALIGNMENT);
    if (!(packer->rooms = memory_aligned(64, words * sizeof(Bitboard))))
        return FAIL_MEMORY(fault);
    team_sweep(team, clear_changes, packer, (Range){0, (uint32_t)team->size}, words);
    return true;
}

void packer_free(Packer *packer) {
    memory_free_aligned(packer->rooms);
}

bool ledger_init(Ledger *ledger, Fault *fault) {
    ledger->records = malloc(ledger->row_count * sizeof(Parcel *));
    ledger->counts = calloc(ledger->row_count, sizeof *ledger->counts);
    return (ledger->records && ledger->counts) || FAIL_MEMORY(fault);
}

void ledger_clear(Ledger *ledger) {
    if (ledger->end > 0)
        memset(ledger->counts, 0, ledger->row_count * sizeof *ledger->counts);
    ledger->end = 0;
}

void ledger_free(Ledger *ledger) {
    free((void *)ledger->records);
    free(ledger->counts);
    *ledger = (Ledger){0};
}

/* ---- Adding ---- */

/* The records are in an arena, so that a ceiling on memory covers them too. A row's room doubles
 * whenever its count is a power of two. */
static bool make_room(Ledger *ledger, Worker *worker, uint32_t row) {
    uint32_t count = ledger->counts[row];
    if (count & (count - 1))
        return true;
    Arena *arena = archive_arena(ledger->archive, worker, ledger->lifetime);
    size_t bytes = count * sizeof(Parcel);
    Parcel *records = arena_borrow(arena, count > 0 ? 2 * bytes : sizeof(Parcel), &worker->fault);
    if (!records)
        return worker_check(worker, false);
    if (count > 0) {
        memcpy(records, ledger->records[row], bytes);
        arena_return(arena, ledger->records[row], bytes);
    }
    ledger->records[row] = records;
    return true;
}

void ledger_append(Ledger *ledger, Worker *worker, uint32_t row, Parcel parcel, uint32_t label) {
    if (!make_room(ledger, worker, row))
        return;
    parcel.label = label % (1U << LABEL_BITS);
    ledger->records[row][ledger->counts[row]++] = parcel;
    for (unsigned end = ledger->end; end <= label;)
        if (atomic_compare_exchange_weak(&ledger->end, &end, label + 1))
            break;
}

void ledger_discard(Ledger *ledger, uint32_t row, Range labels) {
    uint32_t kept = 0;
    FOR_RECORDS (record, ledger, row)
        if (range_has(labels, record->label))
            parcel_discard(*record);
        else
            ledger->records[row][kept++] = *record;
    ledger->counts[row] = kept;
}

static Bitboard *room_of(const Ledger *ledger, const Worker *worker, Room room) {
    return room_at(ledger->packer, worker->number, room);
}

/* The parcel has no chunk on a fault. */
static Parcel add_record(Ledger *ledger, Worker *worker, uint32_t row, RecordForm form,
                         WordList list, uint32_t label) {
    uint8_t *bytes = (uint8_t *)room_of(ledger, worker, BYTES_ROOM);
    RecordHead head = (RecordHead)list.count;
    memcpy(bytes, &head, sizeof head);
    size_t size =
        sizeof head + worker->kernels->pack_list(&ledger->packer->orders, list,
                                                 form == OF_LIKE_WORDS, bytes + sizeof head);
    Parcel parcel = {0};
    if (!archive_put(ledger->archive, worker, ledger->lifetime, bytes, size, &parcel))
        return parcel;
    parcel.form = form % 4;
    ledger_append(ledger, worker, row, parcel, label);
    return parcel;
}

void ledger_add(Ledger *ledger, Worker *worker, uint32_t row, WordList list, uint32_t label) {
    if (list.count == 0)
        return;
    uint32_t span = listed_column(list.words[list.count - 1]) - listed_column(list.words[0]);
    add_record(ledger, worker, row, list.count * ALIKE > span ? OF_LIKE_WORDS : OF_WORDS, list,
               label);
}

/* Returns the row's changes. If it has few positions, it keeps those instead: a short list is much
 * quicker to read, and about as small. */
static WordList changes_unless_sparse(Ledger *ledger, Worker *worker, uint32_t row,
                                      const Bitboard *words, uint32_t label) {
    const Grid *grid = ledger->packer->grid;
    Bitboard *room = room_of(ledger, worker, LIST_ROOM);
    uint32_t width = grid->columns.size;
    WordList list = {room, worker->kernels->list_row(words, width, room)};
    if (list.count > width / ALIKE)
        return (WordList){room, worker->kernels->list_changes(grid, row, words, room)};
    ledger_add(ledger, worker, row, list, label);
    return (WordList){0};
}

void ledger_add_row(Ledger *ledger, Worker *worker, uint32_t row, const Bitboard *words,
                    uint32_t label) {
    WordList changes = changes_unless_sparse(ledger, worker, row, words, label);
    if (changes.count > 0)
        add_record(ledger, worker, row, OF_CHANGES, changes, label);
}

void ledger_add_like(Ledger *ledger, Worker *worker, uint32_t row, const Bitboard *words,
                     uint32_t label, Model *model) {
    WordList changes = changes_unless_sparse(ledger, worker, row, words, label);
    if (changes.count == 0)
        return;
    const Grid *grid = ledger->packer->grid;
    uint32_t width = grid->columns.size;
    Bitboard *differences = room_of(ledger, worker, DIFFERENCES_ROOM);
    Bitboard vacant = ~grid->rows.places[row].occupied;
    for (uint32_t column = 0; model->count > 0 && column < width; column++)
        differences[column] = model->changes[column] & vacant;
    if (model->count > 0) {
        words_toggle(changes, differences);
        WordList list = {differences, worker->kernels->list_row(differences, width, differences)};
        if (list.count <= changes.count / LIKENESS) {
            ledger_append(ledger, worker, row, model->parcel, label);
            if (list.count > 0)
                add_record(ledger, worker, row, OF_CHANGES, list, label);
            return;
        }
    }
    words_set(changes, memset(model->changes, 0, width * sizeof(Bitboard)));
    model->parcel = add_record(ledger, worker, row, OF_CHANGES, changes, label);
    model->count = model->parcel.chunk ? changes.count : 0;
}

/* ---- Reading ---- */

const Parcel *ledger_find(const Ledger *ledger, uint32_t row, uint32_t label) {
    uint32_t count = label < ledger->end ? ledger->counts[row] : 0;
    if (count == 0)
        return NULL;
    const Parcel *record = ledger->records[row];
    for (uint32_t left = count; left > 1; left -= left / 2)
        record += record[left / 2 - 1].label < label ? left / 2 : 0;
    return record->label == label ? record : NULL;
}

/* A record's list, of positions or of changes. It has no words on a fault. */
static WordList unpack(const Ledger *ledger, Worker *worker, const Parcel *record) {
    const uint8_t *bytes = archive_get(ledger->archive, worker, *record, &(size_t){0});
    if (!bytes)
        return (WordList){0};
    RecordHead count;
    memcpy(&count, bytes, sizeof count);
    Bitboard *words = room_of(ledger, worker, LIST_ROOM);
    worker->kernels->unpack_list(&ledger->packer->orders, bytes + sizeof count, count,
                                 record->form == OF_LIKE_WORDS, words);
    return (WordList){words, count};
}

static WordList read_records(const Ledger *ledger, Worker *worker, uint32_t row,
                             const Parcel *record, const Parcel *end) {
    if (record->form != OF_CHANGES)
        return unpack(ledger, worker, record);
    const Grid *grid = ledger->packer->grid;
    Bitboard *changes = room_of(ledger, worker, CHANGES_ROOM);
    Bitboard *words = room_of(ledger, worker, LIST_ROOM);
    for (; record < end; record++)
        words_toggle(unpack(ledger, worker, record), changes);
    memcpy(words, grid->all_columns.words, grid->stride * sizeof(Bitboard));
    worker->kernels->apply_changes(grid, row, changes, SET_BITS, words);
    return (WordList){words, grid->columns.size};
}

WordList ledger_read(const Ledger *ledger, Worker *worker, uint32_t row, const Parcel *record) {
    return read_records(ledger, worker, row, record, record + 1);
}

WordList ledger_list(const Ledger *ledger, Worker *worker, uint32_t row, uint32_t label) {
    const Parcel *record = ledger_find(ledger, row, label);
    if (!record)
        return (WordList){0};
    bool has_second =
        record + 1 < ledger->records[row] + ledger->counts[row] && record[1].label == label;
    return read_records(ledger, worker, row, record, record + 1 + has_second);
}

/* Applies those records that are of changes, or the others. Returns whether there were any. */
static bool apply_records(const Selection *selections, int count, Worker *worker, uint32_t row,
                          bool of_changes, void (*apply)(WordList, Bitboard *), Bitboard *words) {
    bool any = false;
    for (const Selection *selection = selections; selection < selections + count; selection++)
        FOR_RECORDS (record, selection->ledger, row) {
            if ((record->form == OF_CHANGES) != of_changes ||
                !range_has(selection->labels, record->label))
                continue;
            apply(unpack(selection->ledger, worker, record), words);
            any = true;
        }
    return any;
}

void ledgers_apply(const Selection *selections, int count, Worker *worker, uint32_t row,
                   Effect effect, Bitboard *words) {
    const Grid *grid = selections->ledger->packer->grid;
    Bitboard *changes = room_of(selections->ledger, worker, CHANGES_ROOM);
    bool copies = effect == COPY_BITS || effect == COPY_INVERSE;
    if (apply_records(selections, count, worker, row, true, words_toggle, changes))
        worker->kernels->apply_changes(grid, row, changes, effect, words);
    else if (copies)
        memset(words, effect == COPY_BITS ? 0 : UINT8_MAX, grid->stride * sizeof *words);
    apply_records(selections, count, worker, row, false,
                  copies               ? words_toggle
                  : effect == SET_BITS ? words_set
                                       : words_clear,
                  words);
}

void ledger_mark(const Ledger *ledger, Worker *worker, uint32_t row) {
    FOR_RECORDS (record, ledger, row)
        if (record == ledger->records[row] || record->label != record[-1].label)
            worker_mark_list(worker, ledger->packer->grid,
                             ledger_list(ledger, worker, row, record->label));
}
