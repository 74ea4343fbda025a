find_package(pugixml REQUIRED)

nerve_library(nerve_exchange USES nerve_includes PRIVATE fmt::fmt pugixml::pugixml)

include(${PROJECT_SOURCE_DIR}/cmake/sdk.cmake)
nerve_embed_sdk(nerve_exchange)
