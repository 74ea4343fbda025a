nerve_library(nerve_project SHIPPED USES nerve_nodes)
