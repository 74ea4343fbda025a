find_package(pugixml REQUIRED)

nerve_library(nerve_lab USES nerve_sim PRIVATE fmt::fmt pugixml::pugixml)
