// An attack with a weapon that nobody can have is pointed out, and no other.
#include "tests/core/fixtures.h"

namespace nerve::test {
namespace {

// The guard has a knife, but another brain than the dog.
Project kennel() {
    return projectFrom(R"(
      `vocabulary`: {
        `enumerations`: [{`name`: `Weapon`, `members`: [`knife`]}],
        `attributes`: [{`name`: `weapons`, `type`: `table`, `capacity`: 2, `fields`: [{`name`: `name`, `type`: `Weapon`}]}],
        `actions`: [{`name`: `attack`, `parameters`: [{`name`: `target`, `type`: `entity`}, {`name`: `weapon`, `type`: `Weapon`}]}]},
      `graphs`: [{`name`: `main`, `root`: `bite`, `nodes`: [
        {`id`: `bite`, `type`: `action`, `action`: `attack`, `arguments`: {`target`: `self`, `weapon`: `knife`}}]}],
      `brains`: [{`name`: `dog`, `graphs`: [`main`]}, {`name`: `guard`}],
      `kinds`: [{`name`: `dog`, `brain`: `dog`}, {`name`: `crate`},
                {`name`: `guard`, `brain`: `guard`, `facts`: {`weapons`: [{`name`: `knife`}]}}],
      `scenarios`: [{`name`: `yard`, `map`: [`...`], `agents`: [{`name`: `rex`, `kind`: `dog`, `at`: [0, 0]}],
                     `items`: [{`name`: `box`, `kind`: `crate`, `at`: [1, 0]}]}])");
}

bool warns(const Project& project) {
    return problemsOf(project).find("has the weapon 'knife'") != std::string::npos;
}

} // namespace

class ArmsTest : public QObject {
    Q_OBJECT
private slots:
    void aWeaponThatOnlyAnotherBrainHasIsMissing() {
        VERIFY_CONTAINS(problemsOf(kennel()),
                        "node bite, arguments.weapon: warning: nobody who runs this has the weapon 'knife'");
    }

    void everyWayToComeByItCounts() {
        const Json knife = kennel().kinds[2].facts;
        const auto warnsAfter = [](const auto& change) {
            Project project = kennel();
            change(project);
            return warns(project);
        };
        QVERIFY(!warnsAfter([&](Project& p) { p.kinds[0].facts = knife; }));
        QVERIFY(!warnsAfter([&](Project& p) { p.kinds[1].facts = knife; }));
        QVERIFY(!warnsAfter([&](Project& p) { p.kinds[2].brain = "dog"; }));
        QVERIFY(!warnsAfter([&](Project& p) { p.scenarios[0].agents[0].facts = knife; }));
        QVERIFY(!warnsAfter([&](Project& p) { p.scenarios[0].items[0].facts = knife; }));
        QVERIFY(
            !warnsAfter([&](Project& p) { p.scenarios[0].timeline = {{.tick = 1, .agent = "rex", .facts = knife}}; }));
    }

    void aProjectWithoutScenariosLeavesWeaponsToItsGame() {
        Project project = kennel();
        project.scenarios.clear();
        QVERIFY(!warns(project));
    }

    void anAttackThatTheSandboxDoesNotCarryOutNeedsNoWeapon() {
        Project project = kennel();
        project.vocabulary.actions[0].parameters[0].type = "number";
        project.graphs[0].nodes[0].settings.set("arguments", Json().set("target", "3").set("weapon", "knife"));
        project.vocabulary.actions[0].standIn.emplace();
        QVERIFY(!warns(project) && problemsOf(project).find("error") == std::string::npos);
    }
};

NERVE_TEST(ArmsTest)

} // namespace nerve::test

#include "arms_test.moc"
