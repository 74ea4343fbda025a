nerve_library(nerve_presets USES nerve_runtime)

# Built in, so that the programs find their presets wherever they run.
file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/presets/*.nerve.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
set(literals "")
foreach(file IN LISTS files)
    file(READ ${file} text)
    string(APPEND literals "R\"preset(${text})preset\",\n")
endforeach()
file(CONFIGURE OUTPUT preset_files.inc CONTENT "@literals@" @ONLY)
target_include_directories(nerve_presets PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
