# bash completion for nqueens

_nqueens() {
    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} words=
    local kind=-W
    # bash splits --option=value into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    elif [[ $option == --color ]]; then
        option=
    fi
    case $option in
    --input-format) words='auto grid essence board list json algebraic fen csv' ;;
    -f | --format) words='board list json algebraic fen svg csv dot html' ;;
    --symmetry) words='half-turn quarter-turn' ;;
    --color) words='auto always never' ;;
    -m | --method) words='auto backtrack bitset parity dp permutations construct local
        anneal tabu genetic memetic necklace torus necklace-2' ;;
    --kernel) words='auto portable avx2 avx512' ;;
    --board | --checkpoint | --receipt) kind=-f ;;
    -[nlt] | --size | --place | --block | --limit | --threads | --seed | --trials | --time-limit | \
        --checkpoint-every | --shard | --skip | --steps) ;;
    *) [[ $word != -* && " ${COMP_WORDS[*]} " =~ \ --(verify|convert|merge|status)\  ]] && kind=-f
        [[ $word == -* ]] && words='
        --print --count --one --estimate --forecast --verify --merge --help --version --size
        --unique --toroidal --knight --place --block --board --input-format --format --limit
        --zero-based --color --progress --quiet --stats --method --threads --kernel --seed
        --trials --time-limit --checkpoint --checkpoint-every --shard --squares --skip --symmetry
        --complete --convert --trace --watch --profile --status --strict --receipt --steps' ;;
    esac
    COMPREPLY=()
    local source=(-W "$words")
    if [[ $kind == -f ]]; then
        source=(-f)
        compopt -o filenames 2>/dev/null
    fi
    while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen "${source[@]}" -- "$word")
}

complete -F _nqueens nqueens
