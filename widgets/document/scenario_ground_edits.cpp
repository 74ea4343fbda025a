// The commands of scenario_edits.h that shape a map's ground.
#include "core/sim/stage.h"
#include "widgets/document/scenario_steps.h"

#include <algorithm>

namespace nerve::ui {
namespace {

using Text = ScenarioText;

// The widest run of its first row, and as many rows below as have all of it.
std::pair<Tile, Tile> takeRectangle(TileSet& tiles) {
    const Tile at{tiles.begin()->second, tiles.begin()->first};
    Tile size{0, 0};
    while (tiles.contains({at.y, at.x + size.x}))
        ++size.x;
    const auto isWhole = [&](int y) {
        for (int x = 0; x < size.x; ++x)
            if (!tiles.contains({y, at.x + x}))
                return false;
        return true;
    };
    for (; isWhole(at.y + size.y); ++size.y)
        tiles.erase(tiles.find({at.y + size.y, at.x}), tiles.lower_bound({at.y + size.y, at.x + size.x}));
    return {at, size};
}

void cutHazards(Scenario& scenario, const Terrain& terrain, const TileSet& erased) {
    std::vector<std::string> names = namesOf(scenario.hazards);
    for (const Hazard& hazard : std::exchange(scenario.hazards, {})) {
        const auto isInside = [&](std::pair<int, int> tile) {
            return tile.second >= hazard.at.x && tile.first >= hazard.at.y &&
                   std::int64_t{tile.second} - hazard.at.x < hazard.size.x &&
                   std::int64_t{tile.first} - hazard.at.y < hazard.size.y;
        };
        if (std::none_of(erased.begin(), erased.end(), isInside)) {
            scenario.hazards.push_back(hazard);
            continue;
        }
        TileSet left;
        for (int y = std::max(0, hazard.at.y), first = std::max(0, hazard.at.x); y < terrain.height(); ++y)
            for (int x = first; x < terrain.width() && isInside({y, x}); ++x)
                if (!erased.contains({y, x}))
                    left.insert({y, x});
        for (bool isFirst = true; !left.empty(); isFirst = false) {
            Hazard& piece = scenario.hazards.emplace_back(hazard);
            std::tie(piece.at, piece.size) = takeRectangle(left);
            if (!isFirst)
                piece.name = names.emplace_back(nextName(hazard.name, names));
        }
    }
}

std::vector<std::string> resized(const Terrain& terrain, int width, int height) {
    std::vector<std::string> rows = terrain.rows;
    const bool hasLowerWall = rows.size() > 1 && rows.back().find_first_not_of('#') == std::string::npos;
    const auto isWalled = [&](int x) {
        return terrain.width() > 1 && std::all_of(rows.begin(), rows.end(), [&](auto& row) { return row[x] == '#'; });
    };
    const bool hasLeftWall = isWalled(0);
    const bool hasRightWall = isWalled(terrain.width() - 1);
    for (std::size_t y = 0; y < rows.size(); ++y) {
        std::string& row = rows[y];
        const bool isEdgeWall = (y == 0 || y + 1 == rows.size()) && row.find_first_not_of('#') == std::string::npos;
        if (hasRightWall)
            row.pop_back();
        row.resize(width, isEdgeWall ? '#' : '.');
    }
    if (hasLowerWall)
        rows.pop_back();
    rows.resize(height, (hasLeftWall ? "#" : ".") + std::string(width - 1, '.'));
    if (hasLowerWall)
        rows.back().assign(width, '#');
    if (hasRightWall)
        for (std::string& row : rows)
            row.back() = '#';
    return rows;
}

} // namespace

Terrain::Terrain(const Scenario& scenario) {
    int widest = 0;
    for (const std::string& row : scenario.map)
        widest = std::max(widest, countCharacters(row));
    if (widest == 0 || widest > sim::maxMapSide || std::ssize(scenario.map) > sim::maxMapSide)
        return;
    for (const std::string& written : scenario.map) {
        std::string& row = rows.emplace_back();
        for (const char byte : written)
            if (const bool continuesCharacter = (byte & 0xC0) == 0x80; !continuesCharacter)
                row += byte == '#' || byte == ':' || byte == '~' ? byte : '.';
        row.resize(widest, '.');
    }
}

Tile Terrain::nearest(Tile tile) const {
    return {std::max(0, std::min(tile.x, width() - 1)), std::max(0, std::min(tile.y, height() - 1))};
}

std::vector<Tile> tilesOfLine(Tile from, Tile to) {
    const std::int64_t across = std::abs(to.x - from.x);
    const std::int64_t down = std::abs(to.y - from.y);
    std::vector<Tile> tiles{from};
    for (Tile tile = from; tile != to; tiles.push_back(tile)) {
        if ((2 * std::abs(tile.x - from.x) + 1) * down < (2 * std::abs(tile.y - from.y) + 1) * across)
            tile.x += to.x > from.x ? 1 : -1;
        else
            tile.y += to.y > from.y ? 1 : -1;
    }
    return tiles;
}

std::vector<Tile> tilesOfRectangle(Tile corner, Tile opposite, bool filled) {
    const auto [left, right] = std::minmax(corner.x, opposite.x);
    const auto [top, bottom] = std::minmax(corner.y, opposite.y);
    std::vector<Tile> tiles;
    for (int y = top; y <= bottom; ++y)
        for (int x = left; x <= right; ++x)
            if (filled || x == left || x == right || y == top || y == bottom)
                tiles.push_back({x, y});
    return tiles;
}

ScenarioEdit paintTiles(const Project& project, const std::string& scenario, const std::vector<Tile>& tiles,
                        Ground ground) {
    return changeScenario(project, scenario, Text::tr("paint the map"), [&](Scenario& changed, ScenarioEdit&) {
        Terrain terrain(changed);
        TileSet spared;
        for (const MapThing& thing : thingsOf(changed))
            if (needsFloor(thing.place) && !isWalkable(ground))
                spared.insert({thing.at.y, thing.at.x});
        for (const Tile tile : tiles)
            if (terrain.contains(tile) && !spared.contains({tile.y, tile.x}))
                terrain.rows[tile.y][tile.x] = static_cast<char>(ground);
        if (!terrain.rows.empty())
            changed.map = std::move(terrain.rows);
    });
}

ScenarioEdit eraseTiles(const Project& project, const std::string& scenario, const std::vector<Tile>& tiles) {
    return changeScenario(project, scenario, Text::tr("erase on the map"), [&](Scenario& changed, ScenarioEdit&) {
        Terrain terrain(changed);
        TileSet erased;
        for (const Tile tile : tiles) {
            if (!terrain.contains(tile))
                continue;
            terrain.rows[tile.y][tile.x] = static_cast<char>(Ground::floor);
            erased.insert({tile.y, tile.x});
        }
        std::erase_if(changed.traps, [&](const Trap& trap) { return erased.contains({trap.at.y, trap.at.x}); });
        cutHazards(changed, terrain, erased);
        if (!erased.empty())
            changed.map = std::move(terrain.rows);
    });
}

ScenarioEdit resizeMap(const Project& project, const std::string& scenario, int width, int height) {
    if (std::min(width, height) < 1 || std::max(width, height) > sim::maxMapSide)
        return {.refusal = Text::tr("A map has from 1 to %1 rows and columns.").arg(sim::maxMapSide)};
    return changeScenario(project, scenario, Text::tr("resize the map"), [&](Scenario& changed, ScenarioEdit& edit) {
        const Terrain before(changed);
        changed.map = resized(before, width, height);
        const Terrain after(changed);
        for (const MapThing& thing : thingsOf(changed))
            if (!whyNotAt(changed, after, thing).isEmpty() && whyNotAt(changed, before, thing).isEmpty())
                edit.refusal = Text::tr("There would be no room for %1 %2. Move it first.")
                                   .arg(toQt(thing.place.part), toQt(thing.place.partId));
    });
}

} // namespace nerve::ui
