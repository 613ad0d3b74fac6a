#!/usr/bin/env bash
# Runs the proofs of impossibility on the public test sets, for 0.5 s a position, and prints a line a set.
#
#   bench/run proofs FOLDER
set -euo pipefail
prover=$1 sets=$2

measure() { # title, file, pattern of the rows
  printf '%-28s' "$1"
  tail -n +2 "$sets/$2.tsv" | grep -P "$3" | cut -f1 | "$prover" 0.5 | tail -1
}

measure 'Tromp, easy impossible' tromp-illegal-easy .
measure 'Tromp, hard impossible' tromp-illegal-hard '^(?!.*Lossy)'
measure '  by an idle en passant' tromp-illegal-hard Lossy
measure 'Sherlock, impossible' sherlock-legality '\tillegal'
measure 'Tromp, legal' tromp-legal .
measure 'Sherlock, legal' sherlock-legality '\tlegal'
measure 'Real positions' real-positions .
