nerve_library(nerve_teamwork USES nerve_includes PRIVATE fmt::fmt)
