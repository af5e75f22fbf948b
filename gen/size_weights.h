/* Written by bench/fit_sizes.py, from 1875 files. They are by whether a file holds distances, by
 * whether both sides are armed, and by the traits of estimate.h. */
static const double SIZE_WEIGHTS[2][2][9] = {
    [0][0] = {0.000151, 26.8, 2.94, 0.207, 1, 5.47, 0.297, 0.605, 2.36},
    [0][1] = {0.00287, 3, 1.13, 0.749, 1.91, 0.491, 2.96, 1.04, 1.09},
    [1][0] = {0.00187, 10.3, 3.36, 9.5, 1, 0.907, 3.33, 1.2, 0.75},
    [1][1] = {0.000935, 6.23, 1.84, 3.05, 0.245, 1.77, 3, 1.84, 1.22},
};
