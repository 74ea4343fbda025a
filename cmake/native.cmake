# The runtime and the link as one shared library, for languages that load it as they run. It exports the functions of
# the two headers and nothing else. It is not named "nerve", or -lnerve would prefer it to the static library.

set(native_dir ${PROJECT_BINARY_DIR}/native)
set(native_functions)
foreach(header core/api/include/nerve.h core/link/include/nerve_link.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(READ ${header} text)
    string(REGEX MATCHALL "\n[A-Za-z][A-Za-z0-9_* ]* nerve_[a-z0-9_]+\\(" heads "${text}")
    list(TRANSFORM heads REPLACE "^.* (nerve_[a-z0-9_]+)\\($" "\\1")
    list(APPEND native_functions ${heads})
endforeach()

# A linker takes from a static library only what is used, so this uses it all.
list(JOIN native_functions ",\n    (Function)" native_table)
file(CONFIGURE OUTPUT ${native_dir}/functions.c CONTENT
     "#include <nerve_link.h>\ntypedef void (*Function)(void);\nFunction nerveFunctions[] = {\n    (Function)@native_table@};\n")
add_library(nerve_native SHARED ${native_dir}/functions.c)
add_library(Nerve::native ALIAS nerve_native)
target_link_libraries(nerve_native PRIVATE nerve_link)
set_target_properties(nerve_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LINKER_LANGUAGE CXX)

if(WIN32)
    list(JOIN native_functions "\n" native_exports)
    file(CONFIGURE OUTPUT ${native_dir}/exports.def CONTENT "EXPORTS\n@native_exports@\n")
    target_sources(nerve_native PRIVATE ${native_dir}/exports.def)
    # .NET looks for nerve_native.dll, and an engine has none of MinGW's own libraries.
    set_target_properties(nerve_native PROPERTIES PREFIX "")
    target_link_options(nerve_native PRIVATE $<$<BOOL:${MINGW}>:-static>)
elseif(APPLE)
    target_link_options(nerve_native PRIVATE "LINKER:-exported_symbol,_nerve_*")
else()
    file(CONFIGURE OUTPUT ${native_dir}/exports.map CONTENT "{ global: nerve_*; local: *; };\n")
    target_link_options(nerve_native PRIVATE "LINKER:--version-script=${native_dir}/exports.map")
endif()
