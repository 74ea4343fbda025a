nerve_library(nerve_expr SHIPPED USES nerve_base)
