# The core's tests on the instrumented core. To compile them once more would take longer than to run them, so their
# objects come from the ordinary build, NERVE_PLAIN_BUILD.

find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
find_package(fmt REQUIRED)
file(STRINGS ${NERVE_PLAIN_BUILD}/tests/core-test-objects.txt test_objects REGEX "\\.o$")

# These come first, so that the linker takes the instrumented copy of each inline function.
get_directory_property(folders DIRECTORY ${PROJECT_SOURCE_DIR}/core SUBDIRECTORIES)
foreach(folder IN LISTS folders)
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    list(GET targets 0 library)
    list(APPEND libraries ${library})
    list(APPEND core_objects $<TARGET_OBJECTS:${library}>)
endforeach()
list(FILTER libraries EXCLUDE REGEX "^nerve_(base|expr|nodes|project|evaluator|compile|api)$")

add_executable(core-tests ${core_objects})
target_link_libraries(core-tests PRIVATE ${test_objects} ${libraries} fmt::fmt Qt6::Test)
# The tests count allocations in an operator new of their own, and the C++ driver would add the sanitizer's.
set_target_properties(core-tests PROPERTIES LINKER_LANGUAGE C LINK_DEPENDS "${test_objects}")

add_custom_target(sanitized-programs)
add_dependencies(sanitized-programs core-tests nerve)

file(GLOB_RECURSE suites ${PROJECT_SOURCE_DIR}/tests/core/*_test.cpp)
file(GLOB examples ${PROJECT_SOURCE_DIR}/resources/examples/*.nerve.json)
if(NERVE_SANITIZERS STREQUAL thread)
    foreach(header global_control info parallel_pipeline task_arena)
        file(CONFIGURE OUTPUT include/tbb/${header}.h CONTENT "#include \"tests/sanitizers/plain_threads.h\"\n")
    endforeach()
    target_include_directories(nerve_batch BEFORE PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)

    foreach(source IN LISTS suites)
        cmake_path(GET source STEM suite)
        file(READ ${source} text)
        set(functions "")
        if(text MATCHES "runProgram|QProcess")
            # TSan 14 dies when QProcess starts a program, so of these suites only the tests named for threads run.
            string(REGEX MATCHALL "void [A-Za-z0-9]*[Tt]hread[A-Za-z0-9]*" functions "${text}")
            list(TRANSFORM functions REPLACE "void " "")
        endif()
        if(text MATCHES "std::j?thread" OR suite STREQUAL batch_test)
            add_test(NAME ${suite} COMMAND core-tests ${suite} ${functions})
        endif()
    endforeach()
    foreach(example IN LISTS examples)
        cmake_path(GET example STEM name)
        add_test(NAME runs_of_${name}_share_safely COMMAND nerve batch ${example} --runs 4 --jobs 4 --ticks 40)
    endforeach()
else()
    add_dependencies(sanitized-programs nerve-c-example nerve-c-village nerve-fuzz)
    add_test(NAME another_compiler_gives_the_same_hashes
             COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DPLAIN=${NERVE_PLAIN_BUILD}/bin/nerve
                     -DINSTRUMENTED=$<TARGET_FILE:nerve> -P ${CMAKE_CURRENT_SOURCE_DIR}/compare_runs.cmake)
    add_test(NAME fuzz_targets_pass_their_seeds COMMAND ${PROJECT_SOURCE_DIR}/tests/scripts/fuzz.sh ${PROJECT_BINARY_DIR} 0)
    foreach(example IN LISTS examples)
        cmake_path(GET example STEM name)
        add_test(NAME example_${name} COMMAND nerve test ${example})
    endforeach()
    foreach(source IN LISTS suites)
        cmake_path(GET source STEM suite)
        add_test(NAME ${suite} COMMAND core-tests ${suite})
    endforeach()
endif()

# The exit status of ASan and UBSan is 1, which a test could take for a refusal. Qt Test's stack dump can hang on an abort.
set(environment NERVE_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ASAN_OPTIONS=abort_on_error=1
                UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1 QTEST_DISABLE_STACK_DUMP=1
                "TSAN_OPTIONS=halt_on_error=1:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/thread.supp'")
get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 600 ENVIRONMENT "${environment}")
