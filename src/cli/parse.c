/* Walks argv as GNU tools do, then checks that the options go together. Long options cannot be
 * abbreviated, since a later option could make an abbreviation ambiguous. */
#include "base/number.h"
#include "cli/options.h"

#include <stdlib.h>
#include <string.h>

typedef struct walk {
    request *r;
    char *const *next, *const *end;
    uint64_t seen; /* a bit for each option */
} walk;

static const option *find_long(const char *name, size_t length) {
    for (const option *o = option_table; o->name; o++)
        if (strlen(o->name) == length && strncmp(o->name, name, length) == 0) return o;
    return NULL;
}

static bool was_given(const walk *w, const char *name) {
    return w->seen >> (find_long(name, strlen(name)) - option_table) & 1;
}

/* `value` is what was attached to the option, or NULL. */
static bool use(walk *w, const option *o, const char *value) {
    if (value && !o->value) return refuse_arguments(w->r, "--%s takes no value", o->name);
    if (!value && o->value && o->value[0] != '[') {
        if (w->next == w->end)
            return refuse_arguments(w->r, "--%s needs a value: %s", o->name, o->value);
        value = *w->next++;
    }
    w->seen |= nq_bit((uint32_t)(o - option_table));
    return o->apply(w->r, o, value);
}

static bool refuse_unknown(request *r, const char *argument, const char *name) {
    const char *nearest = nearest_name(name, strcspn(name, "="), option_name);
    if (nearest)
        return refuse_arguments(r, "unknown option '%.60s'; did you mean '--%s'?", argument,
                                nearest);
    return refuse_arguments(r, "unknown option '%.60s'; --help lists them", argument);
}

static bool read_long(walk *w, const char *argument) {
    const char *name = argument + 2;
    size_t length = strcspn(name, "=");
    const option *o = find_long(name, length);
    return o ? use(w, o, name[length] ? name + length + 1 : NULL)
             : refuse_unknown(w->r, argument, name);
}

static bool read_letters(walk *w, const char *argument) {
    if (argument[1] >= '0' && argument[1] <= '9') return apply_size(w->r, NULL, argument);
    if (find_long(argument + 1, strcspn(argument + 1, "=")))
        return refuse_unknown(w->r, argument, argument + 1);
    for (const char *letter = argument + 1; *letter; letter++) {
        const option *o = option_table;
        while (o->name && o->letter != *letter) o++;
        if (!o->name) return refuse_unknown(w->r, argument, argument + 1);
        if (*letter == 'h') w->r->brief = true;
        if (o->value) return use(w, o, letter[1] ? letter + 1 : NULL);
        if (!use(w, o, NULL)) return false;
    }
    return true;
}

static bool refuse_format(request *r, const mode_rules *rules) {
    char taken[128] = "";
    size_t length = 0;
    for (size_t f = 0; format_name(f); f++)
        if (rules->formats >> f & 1)
            length +=
                (size_t)snprintf(taken + length, sizeof taken - length, ", %s", format_name(f));
    return refuse_arguments(r, "--format %s cannot go with --%s, which takes only %s",
                            format_name(r->format), rules->name, taken + 2);
}

static bool check_mode(const walk *w, const mode_rules *rules) {
    request *r = w->r;
    for (const option *o = option_table; o->name; o++)
        if ((w->seen >> (o - option_table) & 1) && !(o->modes >> r->mode & 1))
            return refuse_arguments(r, "--%s cannot go with --%s%s", o->name, rules->name,
                                    r->mode_given || r->shards ? "" : ", the default mode");
    if (r->options.method && !rules->takes_method)
        return refuse_arguments(r, "--method cannot go with --%s", rules->name);
    if (r->format_given && !(rules->formats >> r->format & 1)) return refuse_format(r, rules);
    if (r->is_range && !rules->takes_range)
        return refuse_arguments(r, "a range of sizes cannot go with --%s", rules->name);
    if (r->is_range && r->format == FORMAT_SVG)
        return refuse_arguments(
            r, "a range of sizes cannot go with --format svg: a picture has one size");
    return true;
}

static bool check(const walk *w) {
    request *r = w->r;
    if (r->shards && !r->mode_given) r->mode = MODE_COUNT;
    const mode_rules *rules = &mode_table[r->mode];
    for (size_t i = 0; i < r->operand_count && !rules->takes_files; i++)
        if (!apply_size(r, NULL, r->operands[i])) return false;
    if (!check_mode(w, rules)) return false;
    if (!rules->takes_files && !r->sized && !r->board)
        return refuse_arguments(r, "no board size was given; try -n 8");
    if (r->is_range && (r->given_count || r->board || r->options.checkpoint || r->shards))
        return refuse_arguments(r,
                                "a range of sizes cannot go with givens, a checkpoint or a shard");
    if (was_given(w, "checkpoint-every") && !r->options.checkpoint)
        return refuse_arguments(r, "--checkpoint-every needs --checkpoint");
    if ((r->strict || was_given(w, "input-format")) && !r->board && !rules->takes_files)
        return refuse_arguments(r, "--%s needs --board, --verify or --convert",
                                r->strict ? "strict" : "input-format");
    if (r->mode == MODE_VERIFY && r->options.unique && !r->complete)
        return refuse_arguments(r, "--unique cannot go with --verify, unless with --complete");
    if (r->mode == MODE_COUNT && r->shards && r->format == FORMAT_CSV)
        return refuse_arguments(
            r, "--format csv cannot go with --shard, whose record takes only json");
    if (r->receipt && r->options.symmetry)
        return refuse_arguments(r,
                                "--receipt cannot go with --symmetry, which a record cannot state");
    if (r->receipt && r->options.checkpoint && strcmp(r->receipt, r->options.checkpoint) == 0)
        return refuse_arguments(r, "--receipt and --checkpoint need a file each");
    if (r->mode == MODE_STATUS && r->sized)
        return refuse_arguments(
            r, "--size cannot go with --status, which shows every count that it finds");
    return true;
}

static bool read_arguments(walk *w) {
    request *r = w->r;
    for (bool options = true; w->next < w->end && !mode_table[r->mode].overrides;) {
        const char *argument = *w->next++;
        if (!options || argument[0] != '-' || !argument[1])
            r->operands[r->operand_count++] = argument;
        else if (strcmp(argument, "--") == 0)
            options = false;
        else if (!(argument[1] == '-' ? read_long : read_letters)(w, argument))
            return false;
    }
    if (!nq_kernel_resolve(r->options.kernel))
        return refuse_arguments(r, "this CPU cannot run the kernel '%s'; 'portable' runs anywhere",
                                r->options.kernel);
    return mode_table[r->mode].overrides || check(w);
}

nq_status parse_arguments(request *r, int argc, char *const *argv) {
    *r = (request){.options = NQ_OPTIONS_INIT,
                   .givens = calloc((size_t)argc, sizeof *r->givens),
                   .operands = calloc((size_t)argc, sizeof *r->operands)};
    walk w = {r, argv + 1, argv + argc, 0};
    if (!r->givens || !r->operands)
        return refuse_arguments(r, "%s", nq_status_text(NQ_NO_MEMORY)), NQ_NO_MEMORY;
    return read_arguments(&w) ? NQ_OK : NQ_BAD_INPUT;
}

void free_request(request *r) {
    free(r->givens);
    free(r->operands);
}

/* ---- The name that is nearest to a mistyped one ---- */

enum { LONGEST_WORD = 24 };

/* Insertions, deletions, changes and swaps of neighbours, each counting 1. Case is free. */
static uint32_t edit_distance(const char *word, uint32_t length, const char *name) {
    uint32_t d[LONGEST_WORD + 1][LONGEST_WORD + 1],
        size = nq_min((uint32_t)strlen(name), LONGEST_WORD);
    for (uint32_t i = 0; i <= length; i++)
        for (uint32_t j = 0; j <= size; j++) {
            d[i][j] = i + j;
            if (!i || !j) continue;
            uint32_t change = d[i - 1][j - 1] + ((word[i - 1] | ('a' - 'A')) != name[j - 1]);
            d[i][j] = nq_min(change, nq_min(d[i - 1][j], d[i][j - 1]) + 1);
            if (i > 1 && j > 1 && word[i - 1] == name[j - 2] && word[i - 2] == name[j - 1])
                d[i][j] = nq_min(d[i][j], d[i - 2][j - 2] + 1);
        }
    return d[length][size];
}

const char *nearest_name(const char *word, size_t length, name_fn *names) {
    const char *nearest = NULL;
    uint32_t least = 1 + (uint32_t)(length + 1) / 3;
    for (size_t i = 0; length <= LONGEST_WORD && names(i); i++) {
        uint32_t distance = edit_distance(word, (uint32_t)length, names(i));
        if (length >= 3 && strncmp(word, names(i), length) == 0) distance = nq_min(distance, 1);
        if (distance < least) least = distance, nearest = names(i);
    }
    return nearest;
}
