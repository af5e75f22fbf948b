/* Written by bench/fit_sizes.py, from 2149 files. They are by whether a file holds distances, by
 * whether both sides are armed, and by the traits of estimate.h. */
static const double SIZE_WEIGHTS[2][2][9] = {
    [0][0] = {0.001, 11.9, 1.32, 0.157, 1, 4.01, 0.227, 0.39, 1.54},
    [0][1] = {0.000927, 11.9, 2.11, 0.574, 4.32, 0.709, 2.61, 0.547, 1.07},
    [1][0] = {0.000652, 53.9, 1.69, 3.41, 1, 1.6, 1.99, 0.733, 0.889},
    [1][1] = {0.000222, 9.2, 2.47, 4.02, 0.245, 2.31, 4, 1.65, 1.33},
};
