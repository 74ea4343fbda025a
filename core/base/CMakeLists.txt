nerve_library(nerve_base SHIPPED PRIVATE nlohmann_json::nlohmann_json)
