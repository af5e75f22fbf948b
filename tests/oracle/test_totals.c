/* Holds whole tables against totals that two other solvers worked out: a plain one written from
 * the rules, and xiangqitb. With any argument it does the large tables too. */
#include "gen/run/run.h"
#include "probe/file.h"
#include "tests/board/boards.h"
#include "tests/support/cmocka.h"
#include "tests/support/folders.h"

#include <string.h>

typedef struct {
    uint64_t greatest, sum;
} Distances;

static const Result RESULTS[] = {WIN, WIN_BY_RULE, DRAW, LOSS_BY_RULE, LOSS};

typedef struct {
    const char *material;
    Side to_move;
    uint64_t counts[sizeof RESULTS / sizeof *RESULTS];
    Distances dtm, dtc;
} Totals;

static const Totals ROWS[] = {
    {"KPvK", RED, {2394, 0, 432, 0, 0}, {19, 20034}, {19, 20034}},
    {"KPvK", BLACK, {0, 0, 546, 0, 2469}, {20, 23676}, {20, 23676}},
    {"KRvK", RED, {3834, 0, 0, 0, 0}, {3, 8418}, {3, 8418}},
    {"KRvK", BLACK, {0, 0, 108, 0, 4806}, {4, 14802}, {4, 14802}},
    {"KNvK", RED, {4590, 0, 0, 0, 0}, {13, 27136}, {13, 27136}},
    {"KNvK", BLACK, {0, 0, 108, 0, 4806}, {14, 37078}, {14, 37078}},
    {"KPvKA", RED, {1104, 0, 11988, 0, 0}, {13, 7200}, {11, 4680}},
    {"KPvKA", BLACK, {0, 0, 13536, 0, 363}, {12, 2430}, {10, 1692}},
    {"KNvKA", RED, {21366, 0, 60, 0, 0}, {37, 543498}, {29, 404684}},
    {"KNvKA", BLACK, {0, 0, 816, 0, 21990}, {38, 668484}, {30, 521742}},
    {"KCvKA", RED, {0, 0, 22314, 0, 0}, {0, 0}, {0, 0}},
    {"KCvKA", BLACK, {0, 0, 22806, 0, 0}, {0, 0}, {0, 0}},
    {"KNvKB", RED, {7668, 0, 24132, 0, 0}, {31, 114148}, {21, 51492}},
    {"KNvKB", BLACK, {0, 0, 31904, 0, 2062}, {30, 37140}, {20, 18560}},
    {"KNvKAA", RED, {2859, 0, 36501, 0, 0}, {43, 73893}, {11, 5445}},
    {"KNvKAA", BLACK, {0, 0, 41421, 0, 249}, {42, 5910}, {10, 678}},
    {"KRvKAB", RED, {128664, 0, 0, 0, 0}, {15, 985122}, {9, 332562}},
    {"KRvKAB", BLACK, {0, 0, 8700, 0, 148410}, {16, 1659690}, {10, 702540}},
    {"KPvKP", RED, {6681, 0, 149491, 0, 86}, {21, 71301}, {3, 6949}},
    {"KPvKP", BLACK, {6681, 0, 149491, 0, 86}, {21, 71301}, {3, 6949}},
    {"KCAvKAA", RED, {180630, 0, 112, 0, 0}, {47, 5949480}, {25, 2393064}},
    {"KCAvKAA", BLACK, {0, 0, 6301, 0, 182865}, {48, 7114150}, {26, 3166580}},
    {"KRvKP", RED, {212490, 0, 0, 0, 36}, {15, 922410}, {13, 644344}},
    {"KRvKP", BLACK, {10062, 0, 2250, 0, 241362}, {21, 1578894}, {14, 1208598}},
    {"KRvKAAB", RED, {242988, 0, 0, 0, 0}, {31, 3355026}, {17, 847128}},
    {"KRvKAAB", BLACK, {0, 0, 15696, 0, 270252}, {32, 5437824}, {18, 1910484}},
    {"KNvKP", RED, {41233, 0, 210157, 0, 1069}, {41, 542405}, {31, 211697}},
    {"KNvKP", BLACK, {12177, 0, 234264, 0, 7233}, {40, 274025}, {30, 118249}},
    {"KCvKP", RED, {0, 0, 269268, 0, 282}, {18, 2164}, {6, 628}},
    {"KCvKP", BLACK, {10278, 0, 243396, 0, 0}, {21, 102374}, {7, 10794}},
    {"KRvKN", RED, {346311, 624, 78, 0, 1008}, {25, 2012311}, {23, 1523069}},
    {"KRvKN", BLACK, {37476, 0, 1140, 2570, 370780}, {26, 3835198}, {24, 3127076}},
    {"KRvKC", RED, {348021, 0, 0, 0, 0}, {15, 2087223}, {13, 1677787}},
    {"KRvKC", BLACK, {0, 0, 14796, 0, 423315}, {16, 3985976}, {14, 3630062}},
    {"KRvKR", RED, {139671, 0, 193950, 0, 14400}, {10, 509327}, {6, 248559}},
    {"KRvKR", BLACK, {139671, 0, 193950, 0, 14400}, {10, 509327}, {6, 248559}},
    {"KRvKABB", RED, {383343, 0, 0, 0, 0}, {35, 5690715}, {15, 1278801}},
    {"KRvKABB", BLACK, {0, 0, 30816, 0, 432954}, {36, 9913728}, {16, 2935608}},
    {"KNvKN", RED, {40614, 0, 368009, 0, 3343}, {24, 412728}, {12, 76206}},
    {"KNvKN", BLACK, {40614, 0, 368009, 0, 3343}, {24, 412728}, {12, 76206}},
    {"KCvKN", RED, {0, 0, 436459, 0, 1652}, {16, 15884}, {4, 3676}},
    {"KCvKN", BLACK, {38688, 0, 373278, 0, 0}, {17, 345928}, {5, 51480}},
    {"KCvKC", RED, {0, 0, 438111, 0, 0}, {0, 0}, {0, 0}},
    {"KCvKC", BLACK, {0, 0, 438111, 0, 0}, {0, 0}, {0, 0}},
    {"KRvKAABB", RED, {590094, 0, 129438, 0, 0}, {63, 13409622}, {35, 2322606}},
    {"KRvKAABB", BLACK, {0, 0, 408288, 0, 432474}, {64, 13666932}, {36, 3437334}},
    {"KNvKPA", RED, {142036, 0, 1025408, 0, 5507}, {45, 4617902}, {20, 240980}},
    {"KNvKPA", BLACK, {64431, 0, 1101866, 0, 6798}, {44, 903667}, {21, 120563}},
    {"KCAAvKAB", RED, {221762, 0, 1042022, 0, 0}, {51, 5381160}, {23, 1098486}},
    {"KCAAvKAB", BLACK, {0, 0, 1266596, 0, 35260}, {50, 915752}, {22, 220984}},
    {"KRAvKR", RED, {637854, 4774, 921090, 0, 45921}, {19, 2609862}, {19, 1216090}},
    {"KRAvKR", BLACK, {565981, 0, 1011570, 1626, 68112}, {18, 3208347}, {18, 1001101}},
    {"KCCvKAA", RED, {1637557, 0, 2355, 0, 0}, {27, 15522765}, {19, 9594619}},
    {"KCCvKAA", BLACK, {0, 0, 110529, 0, 1696673}, {26, 23851492}, {18, 14928874}},
    {"KRvKCA", RED, {1644331, 54, 174, 0, 2730}, {35, 17291349}, {23, 5633687}},
    {"KRvKCA", BLACK, {107628, 0, 4738, 486, 1880208}, {36, 32332186}, {24, 13664188}},
    {"KRvKNA", RED, {1638685, 2712, 406, 0, 5486}, {39, 17559295}, {25, 6222675}},
    {"KRvKNA", BLACK, {188372, 0, 6144, 11114, 1672266}, {40, 30424000}, {26, 13505598}},
    {"KNPvKAA", RED, {1958091, 0, 4161, 0, 0}, {41, 34531283}, {23, 16975351}},
    {"KNPvKAA", BLACK, {0, 0, 169446, 0, 2017788}, {42, 40088426}, {24, 22058334}},
    {"KCAvKN", RED, {289764, 15110, 1681062, 0, 7124}, {40, 5044460}, {23, 1774100}},
    {"KCAvKN", BLACK, {175818, 0, 1659640, 4356, 51118}, {41, 6487060}, {22, 647376}},
    {"KPPvKAB", RED, {505596, 0, 1690338, 0, 0}, {39, 8884866}, {33, 3482316}},
    {"KPPvKAB", BLACK, {0, 0, 2320629, 0, 152724}, {38, 2848848}, {32, 1796892}},
    {"KRvKNB", RED, {2387308, 3784, 556, 0, 9582}, {33, 23076554}, {25, 8046970}},
    {"KRvKNB", BLACK, {311962, 0, 9836, 15430, 2472068}, {34, 40499088}, {26, 18187410}},
    {"KRvKCAA", RED, {2391404, 0, 669964, 0, 9302}, {47, 36808358}, {29, 8110924}},
    {"KRvKCAA", BLACK, {217332, 0, 2088207, 0, 1268201}, {48, 29185388}, {30, 8506482}},
    {"KRvKPP", RED, {5705198, 24, 2840, 4080, 27776}, {33, 33616962}, {23, 15939520}},
    {"KRvKPP", BLACK, {474176, 8608, 13534, 72, 5887169}, {34, 51210944}, {24, 29861390}},
    {"KNNvKAB", RED, {6052174, 0, 19897, 0, 0}, {45, 97649188}, {19, 42848284}},
    {"KNNvKAB", BLACK, {0, 0, 668723, 0, 6172812}, {46, 117747028}, {20, 62478750}},
    {"KRvKNBB", RED, {6428641, 606736, 30596, 0, 32822}, {111, 153143419}, {87, 51684937}},
    {"KRvKNBB", BLACK, {988430, 0, 211824, 2072254, 4934898}, {112, 290888338}, {88, 143482358}},
    {"KPPPvKAA", RED, {9173316, 0, 209358, 0, 0}, {39, 155383902}, {27, 44037114}},
    {"KPPPvKAA", BLACK, {0, 0, 483405, 0, 10551081}, {56, 206333568}, {28, 65091354}},
    {"KNPvKAAB", RED, {11582571, 0, 1641771, 0, 0}, {125, 414236135}, {59, 179687127}},
    {"KNPvKAAB", BLACK, {0, 0, 4516014, 0, 10185828}, {124, 428129854}, {60, 227134368}},
    {"KRvKNN", RED, {12536917, 211987, 2538497, 15306, 251102}, {91, 157613510}, {71, 52998298}},
    {"KRvKNN", BLACK, {2963220, 58676, 6693479, 344780, 6981759}, {92, 158128476}, {72, 69959020}},
    {"KRvKNP", RED, {18749016, 56422, 10310, 11634, 172863}, {37, 174177908}, {29, 70364576}},
    {"KRvKNP", BLACK, {2525802, 37952, 29504, 188192, 18239058}, {36, 279207360}, {30, 143973896}},
    {"KNPvKC", RED, {16331935, 102, 4688417, 0, 54}, {45, 337890075}, {45, 316978067}},
    {"KNPvKC", BLACK, {396, 0, 8084688, 54, 15619434}, {46, 395048160}, {46, 389633154}},
    {"KRCvKR", RED, {12801421, 11187253, 5833690, 570, 1091112}, {65, 325615034}, {63, 273849830}},
    {"KRCvKR",
     BLACK,
     {11422916, 1020, 12337985, 5801004, 1544693},
     {64, 247560254},
     {62, 161203936}},
    {"KNPvKAABB", RED, {8997030, 0, 29178606, 0, 0}, {129, 325769640}, {61, 45354690}},
    {"KNPvKAABB", BLACK, {0, 0, 39980539, 0, 2342015}, {128, 86675032}, {60, 21920700}},
};

/* The rows go up in size, and the quick run ends with this one. */
static const char LAST_SMALL_MATERIAL[] = "KRvKNBB";
static bool large_too;

static void add_up(const Section *section, TableKind kind, Totals *totals) {
    Distances *distances = kind == TABLE_DTM ? &totals->dtm : &totals->dtc;
    for (uint32_t i = 0; i < section->symbol_count; i++) {
        const Symbol *symbol = &section->symbols[i];
        FOR_ROWS(result, RESULTS) {
            if (kind == TABLE_WDL && symbol->result == RESULTS[result])
                totals->counts[result] += symbol->count;
        }
        distances->sum += symbol->count * symbol->distance;
        if (symbol->distance > distances->greatest)
            distances->greatest = symbol->distance;
    }
}

/* The totals come from the headers; `xqtb verify --deep` holds those against the entries. */
static Totals generated_totals(const char *const folders[2], const Totals *row) {
    Material material;
    Fault fault;
    Plan plan = {0};
    RunSettings settings = {.folders = folders, .folder_count = 2, .threads = 1};
    if (!material_read(row->material, &material, &fault) ||
        !plan_make(&plan, &material, 1, &settings, &fault) || !plan_run(&plan, NULL, &fault))
        fail_msg("%s", FAULT_TEXT(&fault));
    plan_free(&plan);
    Material stored = material_stored(&material);
    Side side = material_is_stored(&material) ? row->to_move : opponent(row->to_move);
    Totals totals = {0};
    for (int kind = 0; kind < TABLE_KINDS; kind++) {
        TableFile file;
        assert_true(table_file_find(&file, folders, 2, &stored, kind, NULL));
        add_up(&file.header.sections[side % file.header.section_count], kind, &totals);
        table_file_close(&file);
    }
    return totals;
}

static void whole_tables_have_the_known_totals(void **state) {
    (void)state;
    char *scratch = scratch_new();
    const char *const folders[] = {scratch, test_tables()};
    FOR_ROWS(i, ROWS) {
        const Totals *row = &ROWS[i];
        Totals found = generated_totals(folders, row);
        if (memcmp(found.counts, row->counts, sizeof found.counts) != 0 ||
            memcmp(&found.dtm, &row->dtm, sizeof found.dtm) != 0 ||
            memcmp(&found.dtc, &row->dtc, sizeof found.dtc) != 0)
            fail_msg("%s with %s to move has other totals", row->material, side_name(row->to_move));
        if (!large_too && row->to_move == BLACK && strcmp(row->material, LAST_SMALL_MATERIAL) == 0)
            break;
    }
    scratch_remove(scratch);
}

int main(int argc, char **argv) {
    (void)argv;
    large_too = argc > 1;
    const struct CMUnitTest tests[] = {cmocka_unit_test(whole_tables_have_the_known_totals)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
