# Compiler settings that every Nerve target shares, and the functions that declare targets.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

function(nerve_configure target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    # With Ninja, CMake 3.25 does not run moc again when the only change is a new source file.
    file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/timestamp)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8)
    else()
        # A fused multiply-add rounds differently, which would make runs differ between processors.
        target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                               -Wno-sign-conversion -Wno-missing-field-initializers $<$<BOOL:${NERVE_WERROR}>:-Werror>)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # GCC 12 reports overlapping copies inside std::string where there are none.
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
endfunction()

# A library made of every source file below the current folder.
function(nerve_library target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "SHIPPED" "" "USES;PRIVATE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    if(arg_SHIPPED)
        # Objects, so that games get them as one library.
        add_library(${target} OBJECT ${sources})
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
        if(NOT MSVC)
            # Otherwise a square root can be a call, and position-independent code inlines no exported function.
            target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti -fno-math-errno
                                   $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
        endif()
    else()
        add_library(${target} STATIC ${sources})
    endif()
    nerve_configure(${target})
    target_link_libraries(${target} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
endfunction()
