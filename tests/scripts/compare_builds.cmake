# Fails unless a debug build of the nerve command gives the same runs as the optimised one.

execute_process(COMMAND ${CMAKE_COMMAND} -S ${SOURCE} -B ${BUILD} -G ${GENERATOR} -DCMAKE_BUILD_TYPE=Debug
                        -DCMAKE_CXX_FLAGS_DEBUG=-D_GLIBCXX_ASSERTIONS -DCMAKE_CXX_COMPILER_LAUNCHER=${LAUNCHER}
                        "-DCMAKE_PREFIX_PATH=${PREFIX_PATH}" -DNERVE_EDITOR=OFF -DNERVE_TESTS=OFF
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_COMMAND} --build ${BUILD} --target nerve COMMAND_ERROR_IS_FATAL ANY)

foreach(example ambush:road ambush:standoff weapons:yard errands:town robots:facility robots:skirmish swarm:street
                alien:station horde:crossing village:peace)
    string(REGEX MATCH "(.*):(.*)" example ${example})
    set(project ${SOURCE}/resources/examples/${CMAKE_MATCH_1}.nerve.json)
    set(scenario ${CMAKE_MATCH_2})
    foreach(seed 1 2 3)
        set(run run ${project} --scenario ${scenario} --seed ${seed} --ticks 120 --json)
        execute_process(COMMAND ${OPTIMISED} ${run} OUTPUT_VARIABLE optimised COMMAND_ERROR_IS_FATAL ANY)
        execute_process(COMMAND ${BUILD}/bin/nerve ${run} OUTPUT_VARIABLE debug COMMAND_ERROR_IS_FATAL ANY)
        string(JSON optimisedHash GET "${optimised}" hash)
        string(JSON debugHash GET "${debug}" hash)
        if(NOT optimisedHash STREQUAL debugHash)
            message(FATAL_ERROR "${scenario}, seed ${seed}: ${optimisedHash} optimised, but ${debugHash} in debug")
        endif()
    endforeach()
endforeach()
