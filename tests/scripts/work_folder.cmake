# Gives a script the empty folder `work` outside the checkout, which goes by NAME, and ways to run commands there.

string(MD5 own "${BUILD}")
set(temporary /tmp)
if(DEFINED ENV{TMPDIR})
    set(temporary $ENV{TMPDIR})
endif()
# The same each time, so that a compiler cache can help.
set(work ${temporary}/nerve-${NAME}-${own})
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
