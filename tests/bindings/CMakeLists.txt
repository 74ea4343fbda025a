# The C++ wrapper, in a program that has neither exceptions nor RTTI, nor any private header.
add_executable(wrapper-test wrapper_test.cpp)
nerve_configure(wrapper-test)
target_link_libraries(wrapper-test PRIVATE Nerve::runtime)
set_target_properties(wrapper-test PROPERTIES CXX_STANDARD 17 RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
if(NOT MSVC)
    target_compile_options(wrapper-test PRIVATE -O0 -fno-exceptions -fno-rtti)
endif()
add_test(NAME the_cpp_wrapper_works COMMAND wrapper-test ${CMAKE_CURRENT_SOURCE_DIR}/sentry.runtime.json)

if(NOT PROJECT_IS_TOP_LEVEL OR NOT UNIX OR NOT NERVE_NATIVE)
    return()
endif()

add_executable(editor-bytes editor_bytes.cpp)
nerve_configure(editor-bytes)
target_link_libraries(editor-bytes PRIVATE Nerve::link)
set_target_properties(editor-bytes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

function(nerve_outside_test name script)
    add_test(NAME ${name}
             COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
                     -DGENERATOR=${CMAKE_GENERATOR} -DC_COMPILER=${CMAKE_C_COMPILER} -DCXX_COMPILER=${CMAKE_CXX_COMPILER}
                     -DLIBDIR=${CMAKE_INSTALL_LIBDIR} ${ARGN} -P ${CMAKE_CURRENT_SOURCE_DIR}/${script})
    set_tests_properties(${name} PROPERTIES TIMEOUT 300 SKIP_REGULAR_EXPRESSION "Skipped: ")
endfunction()

nerve_outside_test(the_sample_game_builds_from_an_installation installed_sample.cmake)
nerve_outside_test(a_game_builds_from_csharp csharp.cmake -DPART=game)
nerve_outside_test(csharp_matches_the_c_headers csharp.cmake -DPART=headers)
nerve_outside_test(csharp_safe_layer_works csharp.cmake -DPART=safe)
nerve_outside_test(csharp_export_compiles_and_runs csharp.cmake -DPART=export)
