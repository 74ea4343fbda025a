#include "core/base/text.h"
#include "core/lab/check.h"
#include "tests/core/sim/scenes.h"

using namespace nerve;
using namespace nerve::test;

namespace {

// A wall parts the five columns on the left from the rest.
Project crowdOf(const std::string& members) {
    return sceneOf({}, R"(`map`: [`.....#....`, `.....#....`, `.....#....`, `.....#....`, `.....#....`], `agents`: [
        {`name`: `z`, `kind`: `idler`, `team`: `them`, `at`: [4, 2], )" +
                           members + R"(},
        {`name`: `ada`, `kind`: `idler`, `team`: `us`, `at`: [9, 0], `ranges`: [{`name`: `health`, `from`: 1, `to`: 9}]}])");
}

std::vector<const sim::Body*> crowdIn(const Run& run) {
    std::vector<const sim::Body*> crowd;
    for (const sim::Body& body : run.simulation->state().bodies)
        if (body.present && body.name != "ada")
            crowd.push_back(&body);
    return crowd;
}

} // namespace

class VariationTest : public QObject {
    Q_OBJECT

private slots:
    void countsPlacesAndValuesAreDrawnFromTheirRanges() {
        const Project project = crowdOf(R"(`count`: 2, `count_to`: 4, `scatter`: 2,
            `ranges`: [{`name`: `health`, `from`: 10, `to`: 30}, {`name`: `sight`, `from`: 5, `to`: 6}])");
        constexpr int seeds = 300;
        std::map<std::size_t, int> counts;
        std::set<std::pair<int, int>> firstSpots;
        double health = 0;
        for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
            const Run run(project, {.seed = seed});
            const std::vector<const sim::Body*> crowd = crowdIn(run);
            ++counts[crowd.size()];
            std::set<std::pair<int, int>> spots;
            for (const sim::Body* body : crowd) {
                QVERIFY(body->spot.x < 5);
                QVERIFY(spots.emplace(body->spot.x, body->spot.y).second);
                COMPARE_NEAR(run.read(body->name, "health"), 20, 10);
                COMPARE_NEAR(run.read(body->name, "sight"), 5.5, 0.5);
            }
            firstSpots.emplace(run["z"].spot.x, run["z"].spot.y);
            health += run.read("z", "health");
            QVERIFY(run.read("z", "health") != run.read("z_2", "health"));
        }
        QCOMPARE(counts.size(), 3U);
        // Each within four standard errors.
        for (const std::size_t count : {2U, 3U, 4U})
            COMPARE_NEAR(counts[count], 100, 33);
        COMPARE_NEAR(health / seeds, 20, 1.4);
        // Three columns of five tiles are within 2, on this side of the wall.
        QCOMPARE(firstSpots.size(), 15U);
    }

    void anotherCountLeavesTheOtherDrawsAlone() {
        const Project project = crowdOf("`count`: 2, `count_to`: 4");
        const Run few(project, {.seed = 7, .overrides = {{"z.count", "0"}}});
        const Run many(project, {.seed = 7, .overrides = {{"z.count", "9"}}});
        QCOMPARE(crowdIn(few).size(), 0U);
        QCOMPARE(crowdIn(many).size(), 9U);
        QCOMPARE(few.read("ada", "health"), many.read("ada", "health"));
    }

    void aValueForOneAgentReplacesItsRange() {
        const Run run(crowdOf("`count`: 2"), {.overrides = {{"ada.health", "55"}, {"z.sight", "4"}}});
        QCOMPARE(run.read("ada", "health"), 55.0);
        QCOMPARE(run.read("z_2", "sight"), 4.0);
        QCOMPARE(run.read("ada", "sight"), 30.0);
    }

    void aTestMayHaveValuesForOneAgent() {
        const auto testing = [](const char* name, const Json& value) {
            Project project = crowdOf("`count`: 1");
            project.scenarios[0].tests.push_back(
                {.name = "t", .parameters = Json().set(name, value), .expect = {{.always = "z_3.alive"}}});
            return checkProject(project).errorText();
        };
        QCOMPARE(testing("z.count", 3), ""s);
        VERIFY_CONTAINS(testing("z.count", 2), "z_3");
        VERIFY_CONTAINS(testing("y.count", 3), "'y'");
    }

    void faultsAreNamed() {
        const auto errorOf = [](const std::string& members, const sim::RunSetup& setup = {}) {
            return sim::Simulation::create(crowdOf(members), setup).diagnostics.errorText();
        };
        VERIFY_CONTAINS(errorOf("`count`: 3, `count_to`: 2"), "cannot be less than the count");
        VERIFY_CONTAINS(errorOf("`count`: 1000000"), "a count is from 0 to");
        VERIFY_CONTAINS(errorOf("`ranges`: [{`name`: `helth`, `from`: 1, `to`: 2}]"), "health");
        VERIFY_CONTAINS(errorOf("`ranges`: [{`name`: `health`, `from`: 2, `to`: 1}]"), "ends before it begins");
        VERIFY_CONTAINS(errorOf("`count`: 2", {.overrides = {{"z.count", "1.5"}}}), "whole number");
        VERIFY_CONTAINS(errorOf("`count`: 2", {.overrides = {{"adda.health", "1"}}}), "ada");
    }
};

NERVE_TEST(VariationTest)
#include "variation_test.moc"
