nerve_library(nerve_nodes SHIPPED USES nerve_base)
