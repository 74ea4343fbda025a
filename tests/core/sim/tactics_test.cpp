#include "core/base/text.h"
#include "core/debug/recording.h"
#include "core/sim/dry_run.h"
#include "tests/core/sim/tactics.h"

#include <cmath>

using namespace nerve;
using namespace nerve::test;

namespace {

const std::string yard = "`map`: [`.......`, `.......`, `.......`], ";
// The tile (6, 0) is walled in.
const std::string walled = "`map`: [`..#..#.`, `..#..##`, `.......`], ";

std::string agent(const std::string& name, const std::string& kind, int x, int y,
                  const std::string& more = "`team`: `us`") {
    return "{`name`: `" + name + "`, `kind`: `" + kind + "`, `at`: [" + std::to_string(x) + ", " + std::to_string(y) +
           "], " + more + "}";
}

std::string agents(const std::vector<std::string>& list) {
    return "`agents`: [" + join(list, ", ") + "]";
}

Project alone(const std::string& outline, const std::string& more = walled) {
    return tacticsOf({{"it", outline}}, more + agents({agent("a", "it", 0, 0)}));
}

std::string logOf(const Project& project, int ticks) {
    auto recording = debug::Recording::start(project, {}, {});
    if (!recording)
        throw std::runtime_error(recording.diagnostics.errorText());
    std::vector<std::string> lines;
    for (int tick = 0; tick < ticks; ++tick)
        for (const debug::LogEntry& entry : recording->extend().log)
            lines.push_back(std::to_string(tick) + " " + entry.text);
    return join(lines, "; ");
}

debug::Frame frameOf(const Project& project, int tick) {
    auto recording = debug::Recording::start(project, {}, {.everySeries = true});
    if (!recording)
        throw std::runtime_error(recording.diagnostics.errorText());
    while (recording->tickCount() <= tick)
        recording->extend();
    return recording->frame(tick);
}

std::string placesOf(const debug::Frame& frame) {
    std::vector<std::string> places;
    const debug::AssessmentTable& table = frame.entities[0].mind.value().assessments.at(0);
    for (std::size_t i = 0; const debug::PlaceView& place : table.places) {
        const debug::AssessmentRow& row = table.rows.at(i++);
        places.push_back(row.name + (place.waiting ? "?" : place.rejectedBy + row.cells.at(0).text) +
                         (place.isBest ? "!" : ""));
    }
    return join(places, " ");
}

const std::string twoSquads = yard + "`squads`: [{`name`: `alpha`, `kind`: `chief`, `team`: `us`}, {`name`: `beta`, "
                                     "`kind`: `chief`, `team`: `us`, `parameters`: {`reach`: 7}}], ";
const std::string inAlpha = "`team`: `us`, `facts`: {`squad`: `alpha`}";

} // namespace

class TacticsTest : public QObject {
    Q_OBJECT

private slots:
    void anAgentJoinsASquadByAFactAndTheTimelineMovesIt() {
        const Run run(tacticsOf({{"chief", "condition[test=true]"}, {"it", "hold"}},
                                twoSquads + agents({agent("a", "it", 0, 0, inAlpha), agent("b", "it", 1, 0, inAlpha)}) +
                                    ", `timeline`: [{`tick`: 2, `agent`: `b`, `facts`: {`squad`: `beta`}}]"));
        QCOMPARE(run.read("beta", "reach"), 7.0);
        QCOMPARE(run.read("beta", "count(members)"), 0.0);
        QCOMPARE(run.read("a", "count(props)"), 1.0);
        QCOMPARE(run.follow("alpha", "count(members)", 4), "2 2 1 1"s);
        QCOMPARE(run.read("beta", "count(members)"), 1.0);
    }

    void whatMembersBelieveOfEachOtherDoesNotChangeTheirStatusInTheSquad() {
        const Run run(tacticsOf({{"chief", "condition[test=true]"}, {"it", "hold"}},
                                twoSquads + agents({agent("a", "it", 0, 0, inAlpha), agent("b", "it", 1, 0, inAlpha)}) +
                                    ", `timeline`: [{`tick`: 1, `parameters`: {`sight`: 0}}]"));
        QCOMPARE(run.follow("alpha", "min(members, status_time)", 5), "0 1 2 3 4"s);
    }

    void aSquadsJobIsBegunInTheTickInWhichItIsPosted() {
        for (const char* turns : {"together", "by_speed"}) {
            const Project project =
                tacticsOf({{"chief", "post_job[job=stay;to=first(members);guard=time==2]"},
                           {"worker", "jobs(job[job=stay](set[do=way=time]))"}},
                          twoSquads + "`turns`: `" + turns + "`, " + agents({agent("a", "worker", 0, 0, inAlpha)}));
            QCOMPARE(logOf(project, 4), "2 alpha posts the job stay to a"s);
            QCOMPARE(Run(project).follow("a", "way", 4), "- - 2 2"s);
        }
    }

    void aSquadDoesNotKeepItsTeamFromLosing() {
        const Run run(tacticsOf({{"chief", "condition[test=true]"}},
                                twoSquads +
                                    agents({agent("a", "idler", 1, 0), agent("foe", "idler", 0, 0, "`team`: `them`")}) +
                                    ", `timeline`: [{`tick`: 1, `agent`: `a`, `facts`: {`health`: 0}}]"));
        QVERIFY((run["foe"].spot == sim::Spot{0, 0}));
        run.runTo(1);
        QCOMPARE(run.simulation->state().outcome.winner, "them"s);
    }

    void mistakesInSquadsSoundsAndLatencyAreNamed() {
        const auto problems = [](const std::string& scenario) {
            return problemsOf(tacticsOf({{"chief", "condition[test=true]"}}, scenario));
        };
        VERIFY_CONTAINS(problems(yard + agents({agent("a", "chief", 0, 0)})),
                        "list it under the scenario's \"squads\"");
        VERIFY_CONTAINS(problems(yard + "`squads`: [{`name`: `x`, `kind`: `idler`}]"),
                        "needs a brain with \"team\": true");
        VERIFY_CONTAINS(problems(twoSquads + agents({agent("a", "idler", 0, 0, "`facts`: {`squad`: `alfa`}")})),
                        "choose from a, alpha, beta");
        VERIFY_CONTAINS(problems(twoSquads + agents({agent("a", "idler", 0, 0, "`facts`: {`squad`: `a`}")})),
                        "squad 'a'");
        VERIFY_CONTAINS(problems(twoSquads + "`inputs`: [{`tick`: 0, `agent`: `beta`, `do`: `stop`}]"), "is a squad");
        VERIFY_CONTAINS(problems(yard + "`timeline`: [{`tick`: 0, `at`: [1, 1]}]"), "needs a radius");
        VERIFY_CONTAINS(problems(yard + "`timeline`: [{`tick`: 0, `at`: [9, 1], `sound`: 1}]"), "off the map");
        VERIFY_CONTAINS(problems(yard + "`timeline`: [{`tick`: 0, `at`: [1, 1], `sound`: 1, `team`: `us`}]"),
                        "is nobody's");
        VERIFY_CONTAINS(problems(yard + "`latency`: -1"), "cannot be negative");
    }

    void theLightFollowsTheShadowsOfTheMap() {
        QCOMPARE(Run(alone("move_to[to=vec(4, 0)]", "`map`: [`:.::.`], ")).follow("a", "light", 5), "0.2 1 0.2 0.2 1"s);
    }

    void aSoundAtAPlaceIsAStimulusThatACallPassesOn() {
        const Project project =
            tacticsOf({{"crier", "sequence[guard=crash](call[what=help;radius=9;it=first(stimuli)])"}},
                      yard + agents({agent("a", "crier", 1, 0), agent("b", "idler", 6, 0)}) +
                          ", `timeline`: [{`tick`: 1, `at`: [0, 2], `sound`: 2, `event`: `crash`}]");
        QCOMPARE(Run(project).follow("a", "first(stimuli where call == Event.crash).position.y", 3), "- 2 2"s);
        QCOMPARE(Run(project).follow("b", "first(stimuli).position.y", 3), "- - 2"s);
        QCOMPARE(logOf(project, 3), "1 crash at (0, 2) carries 2; 2 a calls help within 9"s);
        const std::vector<debug::PropView> props = frameOf(project, 1).entities[0].mind.value().props;
        QCOMPARE(std::count_if(props.begin(), props.end(),
                               [](const debug::PropView& prop) {
                                   return prop.entity == -1 && prop.stimulus == "crash at (0, 2)";
                               }),
                 1);
    }

    void aStimulusCanBeFledButNotStruck() {
        const std::string noisy = "`timeline`: [{`tick`: 0, `at`: [0, 1], `sound`: 9}], " + yard;
        const debug::EntityView runner =
            frameOf(tacticsOf({{"it", "flee[it=first(stimuli)]"}}, noisy + agents({agent("a", "it", 2, 1)})), 1)
                .entities[0];
        QCOMPARE(runner.doing, "flee from sound at (0, 1)"s);
        QCOMPARE(runner.target, -1);
        QCOMPARE(runner.position.x, 3.0);
        QCOMPARE(Run(alone("strike[it=first(stimuli)]", noisy)).read("a", "failure_reason == no_target"), 1.0);
    }

    void oneWhoIsOnlySuspectedBarsNoEscape() {
        for (const auto& [kind, canEscape] : {std::pair("wary", 1.0), {"idler", 0.0}}) {
            const Run run(tacticsOf({{"wary", "hold"}},
                                    "`map`: [`.......`], " + agents({agent("a", kind, 0, 0),
                                                                     agent("foe", "idler", 6, 0, "`team`: `them`")})));
            QCOMPARE(run.read("a", "count(props)"), 1.0);
            QCOMPARE(run.read("a", "can_escape(4)"), canEscape);
        }
    }

    void aPathsLengthGoesRoundWallsAndIsAbsentWithoutAWay() {
        const auto length = [](const std::string& ends, const std::string& distance = "tile") {
            return Run(alone("ask[query=path_length(" + ends + ");into=way]",
                             "`latency`: 0, `distance`: `" + distance + "`, " + walled))
                .read("a", "way");
        };
        // Two down, two across under the wall, and two up, as no corner can be cut.
        QCOMPARE(length("vec(1.4, 0), vec(2.6, 0.4)"), 6.0);
        QCOMPARE(length("position, position"), 0.0);
        COMPARE_NEAR(length("position, vec(1, 2)", "straight"), 1 + std::sqrt(2), 1e-5);
        for (const char* ends : {"position, vec(6, 0)", "position, vec(2, 0)", "vec(2, 0), position",
                                 "vec(-9, 0), position", "position, vec(1e30, 0)"})
            QVERIFY2(std::isnan(length(ends)), ends);
    }

    void aSlowQueryAnswersAfterTheLatencyAndLeavesNothingBehind() {
        const std::string ask = "ask[query=path_length(position, vec(0, 2));into=way]";
        QCOMPARE(Run(alone(ask)).follow("a", "way", 4), "- - 2 2"s);
        QCOMPARE(Run(alone(ask, "`latency`: 3, " + walled)).follow("a", "way", 4), "- - - 2"s);
        const Run aborted(alone("reactive_selector(condition[test=time>0] " + ask + ")"));
        QCOMPARE(aborted["a"].questions.size(), 1U);
        aborted.runTo(1);
        QVERIFY(aborted["a"].questions.empty());
    }

    void aRewindAtAnyTickOfASearchGivesTheSameRun() {
        const Project project =
            alone("sequence(find_places[assessment=nook] claim[name=spot;key=nook.best](move_to[to=nook.best]))",
                  "`latency`: 3, " + walled);
        const Run whole(project);
        whole.runTo(12);
        for (int tick = 0; tick < 8; ++tick) {
            const Run run(project);
            run.runTo(tick);
            const sim::Simulation::Keyframe keyframe = run.simulation->save();
            run.runTo(tick + 2);
            run.simulation->restore(keyframe);
            run.runTo(12);
            QCOMPARE(run.simulation->hash(), whole.simulation->hash());
        }
    }

    void coverIsListedNearestFirstWithWhatBecameOfEachPlace() {
        const Project project = alone("sequence(find_places[assessment=nook] hold)");
        QCOMPARE(placesOf(frameOf(project, 1)), "(1, 0)? (1, 1)? (2, 2)? (3, 0)? (3, 1)?"s);
        QCOMPARE(placesOf(frameOf(project, 2)), "(1, 0)1 (1, 1)1 (2, 2)3! (3, 0)close (3, 1)close"s);
    }

    void coverBeyondTheFirstFewTilesIsFoundOnce() {
        const Project project =
            alone("find_places[assessment=nook]", "`parameters`: {`reach`: 1e9}, `map`: [`.........#..........#`], ");
        QCOMPARE(placesOf(frameOf(project, 0)), "(8, 0)? (10, 0)? (19, 0)?"s);
    }

    void lookAtFacesTheExactPointAndSucceedsAtTheNextTurn() {
        const Run run(alone("sequence(look_at[to=vec(0.3, 0.4)] set[do=way=time] hold)"));
        run.runTo(2);
        QCOMPARE(run.read("a", "way"), 1.0);
        COMPARE_NEAR(run["a"].facingX, 0.6, 1e-12);
        COMPARE_NEAR(run["a"].facingY, 0.8, 1e-12);
    }

    void anAgentCanLookAsideWhileWalkingToAFractionalPoint() {
        const Run run(alone("parallel_all(move_to[to=vec(2.6, 0.4)] look_at[to=vec(1, 5)])", yard));
        run.runTo(1);
        QVERIFY((run["a"].spot == sim::Spot{1, 0}));
        QCOMPARE(run["a"].facingY, 1.0);
        run.runTo(5);
        QVERIFY((run["a"].spot == sim::Spot{3, 0}));
    }

    void aFailureGivesItsReason() {
        const auto fails = [](const std::string& deed, const std::string& reason, int ammo = 1) {
            const std::string armed =
                "`team`: `us`, `facts`: {`weapons`: [{`name`: `gun`, `ammo`: " + std::to_string(ammo) + "}]}";
            return Run(tacticsOf({{"it", deed}}, walled + agents({agent("a", "it", 0, 2, armed),
                                                                  agent("foe", "idler", 6, 2, "`team`: `them`")})))
                       .read("a", "failure_reason == " + reason) == 1;
        };
        QVERIFY(fails("move_to[to=vec(6, 0)]", "no_path"));
        QVERIFY(fails("strike[it=first(friends)]", "no_target"));
        QVERIFY(fails("strike[it=first(hostiles)]", "out_of_range"));
        QVERIFY(fails("strike[it=first(hostiles)]", "no_ammo", 0));
    }

    void aStandInWindsDownInViewWhileTheSandboxsOwnActionEndsAtOnce() {
        const auto deeds = [](const std::string& first) {
            std::vector<std::string> list;
            for (int tick = 0; tick < 4; ++tick)
                list.push_back(
                    frameOf(alone("reactive_selector(sequence(condition[test=time>0] hold) " + first + ")", yard), tick)
                        .entities[0]
                        .doing);
            return join(list, "; ");
        };
        QCOMPARE(deeds("vault"), "vault; vault (winding down); vault (winding down); hold its place"s);
        QCOMPARE(deeds("move_to[to=vec(6, 0)]"), "move to (6, 0); hold its place; hold its place; hold its place"s);
    }

    void theLogTellsOfClaimsWonAndReleased() {
        const Project project = tacticsOf({{"it", "claim[name=spot;key=vec(3, 1);when_denied=wait](hold)"}},
                                          yard + agents({agent("a", "it", 0, 0), agent("b", "it", 1, 0)}) +
                                              ", `timeline`: [{`tick`: 2, `agent`: `a`, `facts`: {`health`: 0}}]");
        QCOMPARE(
            logOf(project, 4),
            "0 a wins the claim spot on (3, 1); 2 a dies; 2 a releases the claim spot on (3, 1); 2 b wins the claim spot on (3, 1)"s);
        QVERIFY(
            (frameOf(project, 3).claims == std::vector<debug::ClaimView>{{1, "spot", {"(3, 1)"}, debug::Point{3, 1}}}));
    }

    void aDryRunWaitsForSlowAnswersClaimsAndWindDowns() {
        const auto play = [](const std::string& outline, const std::vector<sim::LeafScript>& leaves, int ticks) {
            Project project = tacticsOf({{"chief", "condition[test=true]"}, {"it", outline}}, yard + agents({}));
            project.brains.erase(project.brains.begin());
            project.kinds.erase(project.kinds.begin());
            project.vocabulary.queries.push_back({.name = "is_clear", .slow = true});
            const auto run = sim::dryRun(project, leaves, ticks);
            if (!run)
                return run.diagnostics.errorText();
            std::vector<std::string> list;
            for (const sim::DryTick& tick : *run)
                list.push_back(join(tick.ticked, " ") + "/" + join(tick.halted, " ") + "/" + tick.status[0]);
            return join(list, " ");
        };
        QCOMPARE(play("claim[name=turn](ask[query=is_clear()])", {{"is_clear", "RS"}}, 3),
                 "//r is_clear//r is_clear//s"s);
        QCOMPARE(play("reactive_selector(condition[test=time==1] ask[query=is_clear()])", {{"is_clear", "RS"}}, 3),
                 "is_clear//r /is_clear/s is_clear//s"s);
        QCOMPARE(play("reactive_selector(sequence(condition[test=time>0] hold) vault)", {{"hold", "S"}}, 4),
                 "vault//r /vault/r //r hold//s"s);
        QCOMPARE(play("uninterruptible(find_places[assessment=nook])", {}, 1), "cover_near//f"s);
    }
};

NERVE_TEST(TacticsTest)
#include "tactics_test.moc"
