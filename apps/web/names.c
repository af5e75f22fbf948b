/* The page's route for the names of the tables, and for those that a filter lets through. */
#include "apps/web/routes.h"

#include "apps/common/ending_name.h"
#include "board/notation/unicode.h"
#include "study/ending.h"

#include <string.h>

enum { FILTER_SIZE = 128 };

typedef struct {
    char text[FILTER_SIZE];
    bool names_ending, names_side;
    Material ending; /* as stored */
    Material side;   /* as Red */
} NameFilter;

/* Whether a space stands between the two sides, as in "马兵 士象全" or "KNP KAABB". */
static bool read_spaced_sides(const char *text, Material *material) {
    for (const char *space = text; (space = strchr(space, ' ')); space++) {
        char ending[2 * FILTER_SIZE];
        snprintf(ending, sizeof ending, "%.*sv%s", (int)(space - text), text, space + 1);
        if (ending_read_material(ending, material, &(Fault){0}))
            return true;
    }
    return false;
}

static void read_filter(const char *text, NameFilter *filter) {
    *filter = (NameFilter){0};
    text_tidy(text_safe(text, filter->text, sizeof filter->text));
    filter->names_ending = ending_read_material(filter->text, &filter->ending, &(Fault){0}) ||
                           read_spaced_sides(filter->text, &filter->ending);
    if (filter->names_ending)
        filter->ending = material_stored(&filter->ending);
    char ending[2 * FILTER_SIZE];
    snprintf(ending, sizeof ending, "%s对单将", text_compact(filter->text));
    filter->names_side = ending_read_material(ending, &filter->side, &(Fault){0});
}

static bool contains(const char *text, const char *part) {
    for (; *text; text++)
        if (text_matches_for(text, part, strlen(part)))
            return true;
    return false;
}

static bool side_has(const Material *material, Side side, const uint8_t wanted[KINDS]) {
    for (int kind = 0; kind < KINDS; kind++)
        if (material->count[side][kind] < wanted[kind])
            return false;
    return true;
}

static bool lets_through(const NameFilter *filter, const Material *material, const char *chinese) {
    char name[MATERIAL_NAME_SIZE];
    if (contains(material_name(material, name), filter->text) || contains(chinese, filter->text))
        return true;
    char *sides_meet = strchr(name, 'v');
    memmove(sides_meet, sides_meet + 1, strlen(sides_meet));
    const uint8_t *wanted = filter->side.count[RED];
    return contains(name, filter->text) ||
           (filter->names_ending && material_equals(material, &filter->ending)) ||
           (filter->names_side &&
            (side_has(material, RED, wanted) || side_has(material, BLACK, wanted)));
}

/* "absent" is the table that the filter names in full, if it is not there. */
json_t *page_names(const HttpRequest *request, Fault *fault) {
    const char *text = request_needs(request, "filter", fault);
    if (!text)
        return NULL;
    NameFilter filter;
    read_filter(text, &filter);
    json_t *names = json_object();
    for (size_t i = 0; i < tables_count(request->tables); i++) {
        Material material = tables_material(request->tables, i);
        char chinese[CHINESE_NAME_SIZE];
        if (lets_through(&filter, &material, material_chinese_name(&material, chinese)))
            json_object_set_new(names, material_name(&material, (char[MATERIAL_NAME_SIZE]){0}),
                                json_string(chinese));
    }
    bool absent = filter.names_ending && !tables_kinds(request->tables, &filter.ending);
    return json_pack("{so so}", "names", names, "absent",
                     absent ? json_material(&filter.ending) : json_null());
}
