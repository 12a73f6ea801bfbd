#compdef nqueens

_arguments -s -S \
    {-p,--print}'[list every placement, in order (the default)]' \
    {-c,--count}'[count the placements]' \
    '--one[find any one placement, fast]' \
    '--estimate[estimate the count by random probes]' \
    '--forecast[project the time and memory of --count]' \
    '--verify[judge the placements in each FILE]' \
    '--merge[add up the shard records in each FILE]' \
    '--squares[count the placements on each square]' \
    '--convert[rewrite the placements in each FILE]' \
    '--trace[print each step of the core, or draw the tree]' \
    '--watch[animate the steps in the terminal]' \
    '--profile[count the nodes at each depth]' \
    '--status[sum up each FILE or folder of shards]' \
    '--complete[with --verify: want every placement, once]' \
    '--strict[refuse any line of text in the input]' \
    '--skip=[start after the first K placements]:k: ' \
    '--symmetry=[only placements that this leaves alone]:turn:(half-turn quarter-turn)' \
    {-h,--help}'[show this help]' \
    {-V,--version}'[show the version and the kernel in use]' \
    {-n+,--size=}'[board size; A..B for each size in turn]:n: ' \
    {-u,--unique}'[treat rotations and reflections as one]' \
    '--toroidal[diagonals wrap around the edges]' \
    '--knight[queens also attack as knights]' \
    '*--place=[give a queen at ROW,COL or b4; repeatable]:sq: ' \
    '*--block=[forbid a square; repeatable]:sq: ' \
    '--board=[read size, queens and blocked squares]:file:_files' \
    '--input-format=[form of the input]:f:(auto grid essence board list json algebraic fen csv)' \
    {-f+,--format=}'[output format]:f:(board list json algebraic fen svg csv dot html)' \
    {-l+,--limit=}'[stop after K placements]:k: ' \
    '--zero-based[number rows and columns from 0]' \
    '--color=-[draw a chequered board]::when:(auto always never)' \
    '--progress[write progress as plain lines, for a log]' \
    {-q,--quiet}'[no progress, notes or warnings]' \
    '--stats[report method, threads, time and nodes]' \
    {-m+,--method=}'[algorithm]:m:(auto backtrack bitset parity dp permutations construct local anneal tabu genetic memetic necklace torus necklace-2)' \
    {-t+,--threads=}'[use at most T threads (default: all CPUs)]:t: ' \
    '--kernel=[instruction set]:k:(auto portable avx2 avx512)' \
    '--seed=[seed for random methods (default 1)]:s: ' \
    '--trials=[probes for --estimate (default 65536)]:t: ' \
    '--steps=[a heuristic gives up after K steps]:k: ' \
    '--time-limit=[give up after this wall time]:seconds: ' \
    '--checkpoint=[save the count in FILE, or resume it]:file:_files' \
    '--checkpoint-every=[time between saves (default 60)]:seconds: ' \
    '--receipt=[append what ran, where, at what cost]:file:_files' \
    '--shard=[count part I of M; print a record to merge]:i/m: ' \
    '*:file:_files'
