// nerve.hpp, as a game uses it. Qt Test needs RTTI and exceptions, so this is a program of its own.
// The sentry shouts with the volume noise(health) * boost, where health is 100, boost 2, and noise stands in as 1.
#include <nerve.hpp>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>

#define CHECK(condition) check(static_cast<bool>(condition), #condition, __LINE__)

namespace {

using nervepp::Program;
using nervepp::Watch;
using nervepp::World;

std::string exported;

void check(bool holds, const char* condition, int line) {
    if (!holds) {
        std::fprintf(stderr, "line %d: %s\n", line, condition);
        std::exit(1);
    }
}

struct Post {
    Post() {
        CHECK(world.bindAction("shout", [this](const NerveActionCall& call) {
            phase = call.phase;
            volume = call.argument_count > 0 ? call.arguments[0].as.number : 0;
            return NERVE_RUNNING;
        }));
    }

    double shout() {
        volume = -1;
        CHECK(world.begin(time++) && world.tick(sentry) && world.end());
        return volume;
    }
    NerveFact fact(const char* name) const { return world.program().fact(name); }

    // Only the world holds the program.
    World world = *World::create(*Program::load(exported));
    NerveAgent sentry = *world.createAgent(world.program().kind("sentry"), 7);
    NervePhase phase = NERVE_START;
    double volume = 0;
    int64_t time = 0;
};

void errorsAreValuesWithTheirCause() {
    const auto missing = Program::loadFile("no such export.json");
    CHECK(!missing && missing.code() == NERVE_ERROR_FILE);
    CHECK(std::string(missing.message()).find("no such export.json") != std::string::npos);
    CHECK(Program::load("{").code() == NERVE_ERROR_INVALID);
    CHECK(World::create(Program()).code() == NERVE_ERROR_ARGUMENT);
    CHECK(World().begin(0).code() == NERVE_ERROR_ARGUMENT);
    CHECK(World().bindTrace([](const NerveTraceEvent&) {}).code() == NERVE_ERROR_ARGUMENT);

    Post post;
    CHECK(std::string(Watch::create(post.world.program(), "helth").message()).find("helth") != std::string::npos);
    CHECK(post.world.findAgent(8).code() == NERVE_ERROR_NOT_FOUND);
    CHECK(post.world.findAgent(8).valueOr({5, 6}).generation == 6);
    CHECK(post.world.restore("[]").code() == NERVE_ERROR_INVALID);
    CHECK(!post.world.bindAction("whisper", [](const NerveActionCall&) { return NERVE_SUCCESS; }));
    CHECK(post.world.destroyAgent(post.sentry));
    CHECK(post.world.save(post.sentry).code() == NERVE_ERROR_STALE);
    CHECK(std::string(post.world.props(post.sentry).message()) == nerve_status_text(NERVE_ERROR_STALE));
}

void lambdasMoveWithTheWorldAndGoWhenUnbound() {
    Post post;
    CHECK(post.shout() == 1 * 2);
    const auto offset = std::make_shared<double>(5);
    CHECK(post.world.bindQuery(
        "noise", [offset](const NerveQueryCall& call) { return nerve_number(call.arguments[0].as.number + *offset); }));
    World moved = std::move(post.world);
    post.world = std::move(moved);
    CHECK(post.shout() == (100 + 5) * 2);
    CHECK(offset.use_count() == 2);
    CHECK(post.world.bindQuery("noise", nullptr));
    CHECK(offset.use_count() == 1 && post.shout() == 1 * 2);

    int acted = 0;
    CHECK(post.world.bindTrace([&](const NerveTraceEvent& event) { acted += event.kind == NERVE_TRACE_ACTED; }));
    CHECK(post.world.trace(post.sentry));
    CHECK(post.world.begin(9) && post.world.tick(std::vector{post.sentry}) && post.world.end());
    CHECK(acted == 1);
}

void factsKeepTheirTypes() {
    Post post;
    World& world = post.world;
    CHECK(world.set(post.sentry, post.fact("health"), 1) && world.set(post.sentry, post.fact("awake"), false));
    CHECK(world.read(post.sentry, post.fact("health"))->as.number == 1);
    CHECK(world.set(post.sentry, post.fact("health"), true).code() == NERVE_ERROR_TYPE);
    CHECK(world.set(post.sentry, post.fact("bag"), 2));
    CHECK(world.setField(post.sentry, post.fact("bag.weight"), 1, nerve_number(9)));
    CHECK(world.readField(post.sentry, post.fact("bag.weight"), 1)->as.number == 9);
    const auto weights = world.readRows(post.sentry, *Watch::create(world.program(), "weight * 2", "bag"));
    CHECK(weights->size() == 2 && weights->at(0).type == NERVE_ABSENT && weights->at(1).as.number == 18);

    const NerveAgent thief = *world.createAgent(world.program().kind("thief"), 8);
    CHECK(world.props(post.sentry) && world.props(post.sentry)->empty());
    CHECK(world.set(thief, post.fact("position"), nerve_vector(3, 4, 0)));
    CHECK(world.set(post.sentry, post.fact("position"), nerve_vector(0, 0, 0)));
    CHECK(world.set(thief, post.fact("team"), *world.program().member("Team", "thieves")));
    CHECK(world.postEvent(post.sentry, world.program().event("alarm"), {nerve_number(3)}));
    post.shout();
    CHECK(world.props(post.sentry)->size() == 1 && world.props(post.sentry)->front().entity == 8);
    CHECK(std::string(world.program().memberName(*world.believed(post.sentry, 8, post.fact("team")))) == "thieves");
    CHECK(world.read(post.sentry, *Watch::create(world.program(), "alarm.level + first(props).distance"))->as.number ==
          3 + 5);
}

void savesAndSnapshotsBringTheStateBack() {
    Post post;
    World& world = post.world;
    CHECK(world.set(post.sentry, post.fact("health"), 40));
    post.shout();
    const uint64_t hash = *world.hash();
    const std::string text = *world.save();
    const nervepp::Bytes bytes = *world.saveBytes();
    CHECK(text.front() == '{' && text.find('\0') == std::string::npos && bytes.size() < text.size());

    Post other;
    CHECK(*other.world.hash() != hash);
    CHECK(other.world.restore(text) && *other.world.hash() == hash && other.phase == NERVE_RESUME);
    Post third;
    CHECK(third.world.restore(bytes) && *third.world.hash() == hash);
    Post fourth;
    CHECK(fourth.world.read(*fourth.world.restoreAgent(*world.save(post.sentry)), post.fact("health"))->as.number ==
          40);
    Post fifth;
    CHECK(fifth.world.read(*fifth.world.restoreAgent(*world.saveBytes(post.sentry)), post.fact("health"))->as.number ==
          40);

    const nervepp::Bytes snapshot = *world.snapshot();
    CHECK(world.set(post.sentry, post.fact("health"), 1) && *world.hash() != hash);
    CHECK(world.rollBack(snapshot) && *world.hash() == hash);
}

void aReloadKeepsTheLambdasAndHoldsTheNewProgram() {
    Post post;
    const Watch old = *Watch::create(post.world.program(), "boost");
    std::string changed = exported;
    changed.replace(changed.find("\"value\": 2"), 10, "\"value\": 6");
    changed.insert(changed.find("\"actions\": [") + 12, R"({"name": "first"},)");
    CHECK(post.world.reload(*Program::load(changed)));
    CHECK(post.shout() == 1 * 6);
    CHECK(nerve_find_action(post.world.program().get(), "first").id != 0);
    CHECK(nerve_watch_type(old.get()) == NERVE_NUMBER);
    CHECK(!post.world.reload(Program()) && post.shout() == 1 * 6);
}

void theWorldGivesBackAllItsMemory() {
    int blocks = 0;
    NerveWorldConfig config{};
    config.allocator_user = &blocks;
    config.allocate = [](void* count, size_t size) {
        ++*static_cast<int*>(count);
        return std::malloc(size);
    };
    config.release = [](void* count, void* block) {
        --*static_cast<int*>(count);
        std::free(block);
    };
    World world = *World::create(*Program::load(exported), config);
    CHECK(world.createAgent(world.program().kind("sentry"), 1) && blocks > 0);
    world = World();
    CHECK(blocks == 0);
}

} // namespace

int main(int argc, char** argv) {
    CHECK(argc == 2 && Program::loadFile(argv[1]));
    std::ifstream file(argv[1]);
    exported.assign(std::istreambuf_iterator<char>(file), {});
    errorsAreValuesWithTheirCause();
    lambdasMoveWithTheWorldAndGoWhenUnbound();
    factsKeepTheirTypes();
    savesAndSnapshotsBringTheStateBack();
    aReloadKeepsTheLambdasAndHoldsTheNewProgram();
    theWorldGivesBackAllItsMemory();
}
