nerve_library(nerve_api SHIPPED USES nerve_compile)
target_include_directories(nerve_api PUBLIC include)

# The one library that a game links.
add_library(nerve_runtime STATIC)
add_library(Nerve::runtime ALIAS nerve_runtime)
set_target_properties(nerve_runtime PROPERTIES OUTPUT_NAME nerve)
target_include_directories(nerve_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
foreach(part base expr nodes project evaluator compile api)
    target_sources(nerve_runtime PRIVATE $<TARGET_OBJECTS:nerve_${part}>)
endforeach()
