// What stays the same throughout a run, except that spawning adds entities.
#pragma once

#include <string>
#include <vector>

namespace nerve::debug {

struct EntityInfo {
    std::string name;
    std::string kind;
    std::string team;  // at first
    std::string brain; // empty if it has none
    bool isItem = false;
    bool isDirector = false;
    bool isSquad = false;

    // It has a mind, but no place.
    bool isBodiless() const { return isDirector || isSquad; }
};

struct RunInfo {
    std::string scenario;
    int width = 0;
    int height = 0;
    std::vector<bool> walls;   // row by row
    bool tileDistance = false; // a range is then a square, not a circle
    int tickLimit = 0;
    std::vector<EntityInfo> entities; // agents, items, squads, the director, then what has been spawned so far
    std::vector<bool> gaps;           // as the walls: water, which can be seen across
    bool bySpeed = false;             // turns are taken one after another
    std::vector<bool> shadows;        // as the walls
    int staged = 0;                   // how many of the entities were not spawned
    int stagedMinds = 0;              // how many of those have a brain
    bool isGame = false;              // there is no scenario, and each frame brings its ground
};

} // namespace nerve::debug
