nerve_library(nerve_sim USES nerve_exchange PRIVATE fmt::fmt)
