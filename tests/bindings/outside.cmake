# Gives a script the folder `work` outside the checkout, with Nerve installed in `prefix`, and run().

string(MD5 own "${BUILD}")
set(temporary /tmp)
if(DEFINED ENV{TMPDIR})
    set(temporary $ENV{TMPDIR})
endif()
set(work ${temporary}/nerve-${NAME}-${own})
set(prefix ${work}/nerve)
file(REMOVE_RECURSE ${work})
file(MAKE_DIRECTORY ${work})

# What the command prints is left in `output`.
function(run)
    execute_process(COMMAND ${ARGV} WORKING_DIRECTORY ${work} OUTPUT_VARIABLE output ERROR_VARIABLE errors
                    RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "${ARGV}: ${status}\n${output}${errors}")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect_output expected)
    if(output STREQUAL "" OR NOT output STREQUAL expected)
        message(FATAL_ERROR "It printed:\n${output}\nin place of:\n${expected}")
    endif()
endfunction()

run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${prefix})
