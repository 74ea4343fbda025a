nerve_library(nerve_evaluator SHIPPED USES nerve_expr nerve_nodes)
