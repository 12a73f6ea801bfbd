/* Lists of shards, as "0-3,7", which sbatch --array takes. */
#ifndef NQ_RUN_SHARD_LIST_H
#define NQ_RUN_SHARD_LIST_H

#include "nqueens/nqueens.h"

/* Lists the shards that are not `present`. A list too long for `room` ends in ",...". */
void nq_list_missing(const bool *present, uint32_t shards, char *text, size_t room);

/* Room for any such list. */
static inline size_t nq_missing_room(uint32_t shards) { return 8 * (size_t)shards + 32; }

#endif
