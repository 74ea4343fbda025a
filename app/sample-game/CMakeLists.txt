# A copy of this folder also builds by itself, against an installed Nerve.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    cmake_minimum_required(VERSION 3.22)
    project(Dungeon C)
    find_package(Nerve REQUIRED)
    find_program(nerve_command nerve REQUIRED)
else()
    set(nerve_command nerve)
endif()

# The brains and their names are exported whenever the project changes.
set(brains ${CMAKE_CURRENT_SOURCE_DIR}/dungeon.nerve.json)
set(embed ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
add_custom_command(OUTPUT dungeon.runtime.json dungeon.h dungeon_export.h
    COMMAND ${nerve_command} export ${brains} --format runtime -o dungeon.runtime.json
    COMMAND ${nerve_command} export ${brains} --format header -o dungeon.h
    COMMAND ${CMAKE_COMMAND} -DINPUT=dungeon.runtime.json -DOUTPUT=dungeon_export.h -P ${embed}
    DEPENDS ${nerve_command} ${brains} ${embed} VERBATIM)

add_executable(nerve-sample-game autoplay.c brains.c game.c main.c map.c options.c screen.c terminal.c
               dungeon.h dungeon_export.h)
target_include_directories(nerve-sample-game PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(nerve-sample-game PRIVATE Nerve::link Nerve::runtime)
if(COMMAND nerve_configure)
    nerve_configure(nerve-sample-game)
endif()
