find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

add_library(nerve_test_registry STATIC support/registry.cpp)
nerve_configure(nerve_test_registry)
target_link_libraries(nerve_test_registry PUBLIC Qt6::Test)

# One executable from every source below the current folder, and one CTest entry for each *_test.cpp.
function(nerve_test_program target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PRECOMPILE;ENVIRONMENT")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    add_executable(${target} ${sources})
    nerve_configure(${target})
    set_target_properties(${target} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(${target} PRIVATE nerve_test_registry ${arg_USES})
    target_precompile_headers(${target} PRIVATE <QTest> ${arg_PRECOMPILE})
    target_compile_definitions(${target} PRIVATE NERVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                               NERVE_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
    if(NOT MSVC)
        # Test code is slow to optimise and gains nothing from it.
        target_compile_options(${target} PRIVATE -O0)
    endif()
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM suite)
        add_test(NAME ${suite} COMMAND ${target} ${suite})
        set_tests_properties(${suite} PROPERTIES TIMEOUT 300 ENVIRONMENT "${arg_ENVIRONMENT}")
    endforeach()
endfunction()

add_subdirectory(core)
if(TARGET nerve-sample-game)
    add_dependencies(core-tests nerve-sample-game)
endif()
# For tests/sanitizers.
set(objects $<TARGET_OBJECTS:core-tests> $<TARGET_OBJECTS:nerve_test_registry> $<TARGET_OBJECTS:nerve_transcript>)
if(UNIX AND CMAKE_GENERATOR STREQUAL Ninja)
    file(GENERATE OUTPUT core-test-objects.txt CONTENT "$<JOIN:${objects},\n>\n")
endif()
add_subdirectory(bindings)
if(NERVE_BENCHMARKS)
    # Each benchmark first checks its decisions; no time is judged.
    add_test(NAME benchmarks_decide_rightly COMMAND nerve-bench --benchmark_min_time=0.001
             --benchmark_filter=-lab/memory)
    set_tests_properties(benchmarks_decide_rightly PROPERTIES FAIL_REGULAR_EXPRESSION "ERROR")
endif()
if(NERVE_EDITOR)
    add_subdirectory(widgets)
    if(NERVE_BENCHMARKS)
        # Each checks that its work was done; no time is judged.
        add_test(NAME editor_benchmarks_do_their_work COMMAND nerve-editor-bench --benchmark_min_time=0.001
                 "--benchmark_filter=nodes:500/|ticks:300/|slider")
        set_tests_properties(editor_benchmarks_do_their_work PROPERTIES FAIL_REGULAR_EXPRESSION "ERROR|Failed to match")
    endif()
    # The manual uses every program.
    if(UNIX AND NERVE_TOOLS AND NERVE_BENCHMARKS)
        add_subdirectory(manual)
    endif()
endif()
