#include "colour_count.h"

#include "platform/compiler.h"
#include "support.h"

typedef struct piece_list {
    size_t count;
    uint64_t sums[1 << 17], differences[1 << 17];
} piece_list;

/* Rows and columns are masks over the real lines of the board. */
static void list_pieces(piece_list *list, uint64_t rows, uint64_t columns, uint64_t sums,
                        uint64_t differences) {
    if (!rows) {
        assert_true(list->count < LENGTH(list->sums));
        list->sums[list->count] = sums;
        list->differences[list->count++] = differences;
        return;
    }
    for (uint32_t row = nq_lowest(rows), column = 0; column < 32; column++) {
        uint64_t sum = nq_bit(row + column), difference = nq_bit(row + 31 - column);
        if ((columns >> column & 1) && !(sums & sum) && !(differences & difference))
            list_pieces(list, rows & (rows - 1), columns ^ nq_bit(column), sums | sum,
                        differences | difference);
    }
}

uint64_t count_colour(uint64_t rows, uint64_t columns, uint32_t parity) {
    static piece_list a, b;
    const uint64_t even = 0x55555555;
    uint64_t pairs = 0;
    a.count = b.count = 0;
    list_pieces(&a, rows & even, columns & even << parity, 0, 0);
    list_pieces(&b, rows & ~even, columns & ~(even << parity), 0, 0);
    for (size_t i = 0; i < a.count; i++)
        for (size_t j = 0; j < b.count; j++)
            pairs += !((a.sums[i] & b.sums[j]) | (a.differences[i] & b.differences[j]));
    return pairs;
}
