nerve_library(nerve_assist USES nerve_lab PRIVATE fmt::fmt)
