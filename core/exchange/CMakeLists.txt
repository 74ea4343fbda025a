find_package(pugixml REQUIRED)

nerve_library(nerve_exchange USES nerve_presets PRIVATE fmt::fmt pugixml::pugixml)
