/* Written by bench/fit_sizes.py, from 2297 files. They are by whether a file holds distances, by
 * whether both sides are armed, and by the traits of estimate.h. */
static const double SIZE_WEIGHTS[2][2][13] = {
    [0][0] = {5.87e-05, 27.9, 6.57, 4.32, 0.559, 3.92, 7.17, 1, 5.87, 0.0936, 0.392, 1.57, 1},
    [0][1] = {0.00146, 4.33, 1.49, 0.502, 0.116, 0.434, 0.393, 11.2, 0.344, 6.98, 0.581, 0.719,
              3.28},
    [1][0] = {0.000559, 41.3, 1.39, 3.06, 5.56, 1.74, 0.835, 1, 2.06, 1.74, 0.742, 0.827, 1},
    [1][1] = {0.000276, 8.3, 2.45, 3.91, 16, 2.69, 4.76, 0.094, 1.57, 1.43, 1.16, 1.24, 0.78},
};
