find_package(zstd REQUIRED)
nerve_library(nerve_debug USES nerve_sim nerve_link PRIVATE fmt::fmt $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
