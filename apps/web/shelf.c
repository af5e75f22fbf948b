#include "apps/web/shelf.h"

#include "apps/common/folders.h"
#include "platform/clock.h"
#include "platform/file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* A busy server spends about a twentieth of its time at most on listing its folders. */
static const double PAUSE_PER_LOOK = 20, LONGEST_PAUSE_SECONDS = 1;

/* A sum, so that the order of a folder does not show. */
static bool add_name(void *sum, const char *name, Fault *fault) {
    (void)fault;
    const char *dot = strrchr(name, '.');
    for (int kind = 0; dot && kind < TABLE_KINDS; kind++)
        if (strcmp(dot + 1, table_kind_name((TableKind)kind)) == 0)
            *(uint64_t *)sum += XXH64(name, strlen(name), 0);
    return true;
}

static void drop_reader(Edition *edition) {
    if (!edition || --edition->readers > 0)
        return;
    tables_close(edition->tables);
    free(edition);
}

static bool catch_up(Shelf *shelf, Fault *fault) {
    double started = clock_seconds();
    uint64_t names = 0;
    for (int i = 0; i < shelf->call->folder_count; i++)
        if (!folder_list(shelf->call->folders[i], add_name, &names, fault))
            return false;
    double pause = PAUSE_PER_LOOK * (clock_seconds() - started);
    shelf->next_look = started + fmin(pause, LONGEST_PAUSE_SECONDS);
    if (names == shelf->names && !shelf->doubted)
        return true;

    Edition *edition = malloc(sizeof *edition);
    if (!edition)
        return FAIL_MEMORY(fault);
    /* The first is the time, so that a page that outlives a server sees the next one as a change.
     */
    uint64_t number =
        shelf->latest ? shelf->latest->number + (names != shelf->names) : (uint64_t)(started * 1e6);
    *edition = (Edition){open_tables(shelf->call, fault), number, 1};
    if (!edition->tables) {
        free(edition);
        return false;
    }
    drop_reader(shelf->latest);
    shelf->latest = edition;
    shelf->names = names;
    shelf->doubted = false;
    return true;
}

bool shelf_open(Shelf *shelf, const Invocation *call, Fault *fault) {
    *shelf = (Shelf){.call = call, .doubted = true};
    if (!catch_up(shelf, fault))
        return false;
    monitor_init(&shelf->monitor);
    return true;
}

void shelf_close(Shelf *shelf) {
    drop_reader(shelf->latest);
    monitor_free(&shelf->monitor);
}

Edition *shelf_borrow(Shelf *shelf) {
    monitor_lock(&shelf->monitor);
    if (shelf->doubted || clock_seconds() >= shelf->next_look)
        catch_up(shelf, NULL);
    Edition *edition = shelf->latest;
    edition->readers++;
    monitor_unlock(&shelf->monitor);
    return edition;
}

void shelf_give_back(Shelf *shelf, Edition *edition) {
    monitor_lock(&shelf->monitor);
    drop_reader(edition);
    monitor_unlock(&shelf->monitor);
}

void shelf_doubt(Shelf *shelf) {
    monitor_lock(&shelf->monitor);
    shelf->doubted = true;
    monitor_unlock(&shelf->monitor);
}
