# Builds the sample game's installed sources by CMake and by pkg-config, and fails unless both play as ours does.
include(${CMAKE_CURRENT_LIST_DIR}/outside.cmake)

set(play --auto --turns 60 --capture game.nerve-capture)
run(${BUILD}/bin/nerve-sample-game ${play})
set(expected "${output}")

file(COPY ${prefix}/share/doc/nerve/app/sample-game/ DESTINATION ${work}/game)
run(${CMAKE_COMMAND} -S game -B build -G ${GENERATOR} -DCMAKE_PREFIX_PATH=${prefix})
run(${CMAKE_COMMAND} --build build)
run(${work}/build/nerve-sample-game ${play})
expect_output("${expected}")

set(ENV{PKG_CONFIG_PATH} ${prefix}/${LIBDIR}/pkgconfig)
run(pkg-config --cflags --libs nerve-link)
separate_arguments(flags UNIX_COMMAND "${output}")
file(GLOB sources ${work}/game/*.c)
run(${C_COMPILER} -Ibuild ${sources} ${flags} -o by-pkg-config)
run(${work}/by-pkg-config ${play})
expect_output("${expected}")

run(${CXX_COMPILER} -std=c++20 -fsyntax-only -I${prefix}/include ${CMAKE_CURRENT_LIST_DIR}/wrapper_test.cpp)
file(REMOVE_RECURSE ${work})
