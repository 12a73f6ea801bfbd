/* Lists of shards, as "0-3,7", which sbatch --array takes. */
#ifndef NQ_RUN_SHARD_LIST_H
#define NQ_RUN_SHARD_LIST_H

#include "nqueens/nqueens.h"

/* Lists the shards whose flag is `wanted`. A list too long for `room` ends in ",...". */
void nq_list_shards(const bool *flags, bool wanted, uint32_t shards, char *text, size_t room);

/* Room for any such list. */
static inline size_t nq_shard_list_room(uint32_t shards) { return 8 * (size_t)shards + 32; }

#endif
