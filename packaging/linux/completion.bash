# shellcheck shell=bash
# Completes walkerscope's commands, options and built-in scenarios. It asks the program for them.

_walkerscope() {
    local program=$1 word=$2 previous=$3 command=() help words=''
    if ((COMP_CWORD > 1)) && [[ "${COMP_WORDS[1]}" =~ ^[a-z]+$ ]]; then
        command=("${COMP_WORDS[1]}")
    fi
    help=$("$program" "${command[@]}" --help 2>/dev/null) || return 0

    # What the option before the cursor takes, like FILE or jsonl|csv; empty if it takes nothing.
    local value=''
    if [[ "$previous" == -* ]]; then
        value=$(awk -v option="$previous" '/^  -/ && index("," $1 ",", "," option ",") &&
            substr($0, length($1) + 3, 2) ~ /^ [^ ]/ { print $2 }' <<<"$help")
    fi
    if [[ -n "$value" ]]; then
        if [[ "$value" == *'|'* ]]; then
            words=${value//|/ }
        fi
    elif [[ "$word" == -* ]]; then
        words=$(awk '/^  -/ { gsub(",", " ", $1); print $1 }' <<<"$help")
    else
        if ((COMP_CWORD == 1)); then
            words=$(awk '/^Commands:/ { listing = 1; next } !NF { listing = 0 } listing { print $1 }' <<<"$help")
        elif [[ "$help" == *$'\n  SCENARIO '* || "${command[*]}" == scenarios ]]; then
            words=$("$program" scenarios | awk '{ print $1 }')
        fi
        mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word"; compgen -f -- "$word")
        return 0
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -o filenames -F _walkerscope walkerscope
