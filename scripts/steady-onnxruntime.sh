# shellcheck shell=bash
# Source this before running cases on onnxruntime, and start its adapter with `env $garbage`.

# Some cases crash onnxruntime, and need leave no core file.
ulimit -c 0
# It also returns memory that it never wrote. With this, that is the same garbage on every run.
garbage=GLIBC_TUNABLES=glibc.malloc.perturb=165:glibc.malloc.tcache_count=0
