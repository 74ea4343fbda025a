# Games that know nothing but nerve.h.
add_executable(replay-host ../hosts/replay_host.c)
add_executable(stealth-host ../hosts/stealth_host.c ../hosts/building.c)
foreach(host replay-host stealth-host)
    nerve_configure(${host})
    target_link_libraries(${host} PRIVATE Nerve::runtime)
    set_target_properties(${host} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()

find_package(fmt REQUIRED)
add_library(nerve_transcript STATIC ../hosts/transcript.cpp)
nerve_configure(nerve_transcript)
target_link_libraries(nerve_transcript PUBLIC nerve_sim PRIVATE fmt::fmt)
# For ./dev platforms.
add_executable(write-transcripts EXCLUDE_FROM_ALL ../hosts/write_transcripts.cpp)
nerve_configure(write-transcripts)
target_link_libraries(write-transcripts PRIVATE nerve_transcript)
set_target_properties(write-transcripts PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

find_package(Threads REQUIRED)
nerve_test_program(core-tests USES nerve_assist nerve_batch nerve_preview nerve_refactor nerve_teamwork nerve_transcript Threads::Threads
                   PRECOMPILE <QProcess> <QTemporaryDir> <random>)
add_dependencies(core-tests nerve nerve-c-example nerve-c-village replay-host stealth-host)
set_source_files_properties(exchange/export_test.cpp PROPERTIES COMPILE_DEFINITIONS
    "NERVE_C_COMPILER=\"${CMAKE_C_COMPILER}\";NERVE_RUNTIME_LIBRARY=\"$<TARGET_FILE:Nerve::runtime>\"")

if(PROJECT_IS_TOP_LEVEL AND UNIX)
    foreach(route installation git sdk)
        add_test(NAME a_game_builds_from_${route}
                 COMMAND ${CMAKE_COMMAND} -DROUTE=${route} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
                         -DGENERATOR=${CMAKE_GENERATOR} -DLAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER} -DC_COMPILER=${CMAKE_C_COMPILER}
                         -DCXX_COMPILER=${CMAKE_CXX_COMPILER} -DLIBDIR=${CMAKE_INSTALL_LIBDIR} "-DPREFIX_PATH=${CMAKE_PREFIX_PATH}"
                         -P ${PROJECT_SOURCE_DIR}/tests/scripts/consume.cmake)
    endforeach()
    set_tests_properties(a_game_builds_from_git PROPERTIES TIMEOUT 900 RUN_SERIAL ON)
    set_tests_properties(a_game_builds_from_sdk PROPERTIES TIMEOUT 900)
endif()

add_test(NAME folders_depend_one_way
         COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/tests/scripts/check_layers.cmake)

file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/examples/*.nerve.json)
foreach(example IN LISTS examples)
    cmake_path(GET example STEM name)
    add_test(NAME example_${name} COMMAND nerve test ${example})
    set_tests_properties(example_${name} PROPERTIES TIMEOUT 300 FAIL_REGULAR_EXPRESSION "no tests to run")
endforeach()
