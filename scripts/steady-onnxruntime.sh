# shellcheck shell=bash
# Source this before running cases on onnxruntime, and start its adapter with `env $garbage`.

# Some cases crash onnxruntime, and need leave no core file.
ulimit -c 0
# It also returns memory that it never wrote. With this, that is the same garbage on every run.
garbage=GLIBC_TUNABLES=glibc.malloc.perturb=165:glibc.malloc.tcache_count=0
# Its StringNormalizer needs this locale, which a machine may lack. glibc's own stands in for it.
mkdir -p target/locales
ln -sfn /usr/lib/locale/C.utf8 target/locales/en_US.UTF-8
export LOCPATH=$PWD/target/locales
