/* Written by bench/fit_sizes.py, from 707 files. They are by whether a file holds distances, by
 * whether both sides are armed, and by the traits of estimate.h. */
static const double SIZE_WEIGHTS[2][2][9] = {
    [0][0] = {0.00183, 2.54, 0.811, 0.738, 1, 1.19, 1.61, 0.869, 1.34},
    [0][1] = {0.00376, 1.31, 1.59, 1.14, 1.68, 1.32, 2.55, 1.37, 1.18},
    [1][0] = {0.00115, 11.8, 3.2, 11, 1, 1.52, 4.75, 1.32, 0.808},
    [1][1] = {0.000935, 6.23, 1.84, 3.05, 0.245, 1.77, 3, 1.84, 1.22},
};
