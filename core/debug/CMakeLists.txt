nerve_library(nerve_debug USES nerve_sim PRIVATE fmt::fmt)
