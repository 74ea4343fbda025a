nerve_library(nerve_preview USES nerve_debug PRIVATE fmt::fmt)
