#!/bin/bash
# Synthesises one edge lane's and one vertex lane's arithmetic, and prints its cells.
# Usage: tools/pass_area.sh PROGRAM [--no-pass NAME]...
set -euo pipefail

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
"$(dirname "$0")/../build/edgemill" compile "$@" -o "$folder" >/dev/null
cd "$folder"
for kernel in process update; do
  top=$(basename rtl/*_kernel_"$kernel".v .v)
  yosys -q -p "read_verilog -defer $(tr '\n' ' ' <files.f); synth_xilinx -family xcup -noiopad -top $top;
               flatten; tee -q -o cells.txt stat"
  awk -v kernel=$kernel '
    /^ +(LUT[1-6]|SRL)/ { lut += $2 }
    /^ +FD/ { ff += $2 }
    /^ +DSP/ { dsp += $2 }
    END { printf "%s: %d LUT, %d FF, %d DSP\n", kernel, lut, ff, dsp }' cells.txt
done
