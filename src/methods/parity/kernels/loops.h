/* Every loop of a kernel, for a file that has defined the operations of vector.h. */
#ifndef NQ_METHODS_PARITY_KERNELS_LOOPS_H
#define NQ_METHODS_PARITY_KERNELS_LOOPS_H

#include "methods/parity/kernels/dense.h"
#include "methods/parity/kernels/products.h"
#include "methods/parity/kernels/sparse.h"
#include "methods/parity/kernels/walked.h"

#define KERNEL_NAMED(kernel_name)                                                                  \
    {                                                                                              \
        .name = (kernel_name), .count_dense = count_dense, .count_sparse = count_sparse,           \
        .extend = extend, .finish = finish, .interleave = interleave, .add_terms = add_terms,      \
        .add_crossed_products = add_crossed_products                                               \
    }

#endif
