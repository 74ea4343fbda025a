nerve_library(nerve_refactor USES nerve_lab PRIVATE fmt::fmt)
