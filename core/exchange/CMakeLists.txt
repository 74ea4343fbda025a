find_package(pugixml REQUIRED)

nerve_library(nerve_exchange USES nerve_includes PRIVATE fmt::fmt pugixml::pugixml)
