# The runtime as one header and one source file, built into a target for the `sdk` export.

function(nerve_embed_sdk target)
    set(root ${PROJECT_SOURCE_DIR})
    add_executable(nerve-sdk-generator ${root}/cmake/sdk/main.cpp ${root}/cmake/sdk/private_names.cpp
                   ${root}/cmake/sdk/tokens.cpp)
    nerve_configure(nerve-sdk-generator)
    set_target_properties(nerve-sdk-generator PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

    get_target_property(hints nlohmann_json::nlohmann_json INTERFACE_INCLUDE_DIRECTORIES)
    find_path(json_root nlohmann/json.hpp HINTS ${hints} NO_CACHE REQUIRED)

    foreach(folder base expr nodes runtime project compile api link)
        file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${root} ${root}/core/${folder}/*.cpp ${root}/core/${folder}/*.h)
        list(APPEND inputs ${found})
    endforeach()
    set(headers ${inputs})
    list(FILTER headers INCLUDE REGEX "/nerve(_link)?\\.h$")
    set(sources ${inputs})
    list(FILTER sources INCLUDE REGEX "\\.cpp$")

    list(TRANSFORM inputs PREPEND ${root}/)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/sdk_text.cpp)
    add_custom_command(OUTPUT ${output} COMMAND nerve-sdk-generator ${output} ${root} ${json_root} ${headers} ${sources}
                       DEPENDS nerve-sdk-generator ${inputs} ${root}/cmake/sdk/prologue.txt ${json_root}/nlohmann/json.hpp
                       COMMENT "Joining the runtime into one source file" VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()
