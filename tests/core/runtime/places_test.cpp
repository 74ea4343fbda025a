#include "core/base/text.h"
#include "tests/core/outline.h"

using namespace nerve;
using namespace nerve::test;

namespace {

Project searching(const std::string& assessment,
                  const std::string& tree = "find_places[assessment=spots;focus=vec(10,0)]",
                  const std::string& budget = "") {
    Project project = outline(tree);
    const Project parts = projectFrom(R"(`vocabulary`: {`queries`: [
        {`name`: `path`, `type`: `number`, `slow`: true, `parameters`: [{`name`: `to`, `type`: `vector`}], `stand_in`: `to.x`},
        {`name`: `light`, `type`: `number`, `parameters`: [{`name`: `to`, `type`: `vector`}]},
        {`name`: `cover`, `type`: `places`, `slow`: true, `parameters`: [{`name`: `radius`}], `stand_in`: `ring(position, radius, 2)`,
         `fields`: [{`name`: `height`}, {`name`: `soft`, `type`: `bool`, `default`: true}]}]},
        `variables`: [{`name`: `n`}], `assessments`: [{`name`: `spots`, )" +
                                      assessment + "}]");
    project.vocabulary.queries = parts.vocabulary.queries;
    project.variables = parts.variables;
    project.assessments = parts.assessments;
    project.brains[0].assessments = {"spots"};
    project.brains[0].queryBudget = budget;
    project.kinds[0].facts = Json().set("position", Json().push(0).push(0).push(5));
    return project;
}

const std::string fourPlaces = "`places`: `ring(position, 2, 4)`";

// Each query gives its argument's x, and a slow one takes `delay` ticks.
struct Seeker : Game {
    explicit Seeker(const Project& project) : Game(project), me(spawn(1)) {
        const auto callback = [](void* user, const NerveQueryCall* call) {
            return static_cast<Seeker*>(user)->answer(*call);
        };
        for (const char* name : {"path", "light", "cover"})
            nerve_bind_query(world.get(), nerve_find_query(program.get(), name), callback, this);
    }

    NerveValue answer(const NerveQueryCall& call) {
        const double x = call.places ? call.arguments[0].as.number : call.arguments[0].as.vector.x;
        log += call.name + ("(" + formatNumber(x)) +
               (call.phase == NERVE_START   ? ") "
                : call.phase == NERVE_ABORT ? ")! "
                                            : "). ");
        if (call.ticket != 0 && time < due.try_emplace(call.ticket, time + delay).first->second)
            return nerve_pending();
        for (double height = 1; call.places && nerve_add_place(&call, {x, height, 0},
                                                               std::array{nerve_number(height)}.data(), 1) == NERVE_OK;)
            ++height;
        return nerve_number(x);
    }

    std::string next() { return tick(me); }

    // As in "2 far ?": a score, the filter that failed, or waiting.
    std::string verdicts() {
        std::array<NervePlace, 8> places{};
        std::size_t count = 0;
        nerve_places(world.get(), me, "spots", places.data(), places.size(), &count);
        std::vector<std::string> words;
        for (const NervePlace& place : std::span(places).first(count))
            words.push_back(place.waiting                      ? "?"
                            : place.rejected_by                ? place.rejected_by
                            : place.score.type == NERVE_NUMBER ? formatNumber(place.score.as.number)
                                                               : "-");
        return join(words, " ");
    }

    NerveAgent me;
    int delay = 0;
    std::map<std::uint64_t, std::int64_t> due;
};

} // namespace

class PlacesTest : public QObject {
    Q_OBJECT

private slots:
    void aRingLiesAcrossTheAxisThatIsUp() {
        Project project = searching(fourPlaces);
        Seeker flat(project);
        QCOMPARE(flat.next(), "=S"s);
        QCOMPARE(flat.read(flat.me, "at", "spots"), "2,0,5 0,2,5 -2,0,5 0,-2,5"s);
        project.up = "y";
        Seeker upright(project);
        upright.next();
        QCOMPARE(upright.read(upright.me, "at", "spots"), "2,0,5 0,0,7 -2,0,5 0,0,3"s);
    }

    void aGridIsAtMultiplesOfItsSpacingAndLosesItsFurthest() {
        Seeker seeker(searching("`places`: `grid(focus + vec(0.5, 0), 2.5, 2)`"));
        seeker.next();
        // Within 2.5 of (10.5, 0). (12, 2) is at exactly that.
        QCOMPARE(seeker.read(seeker.me, "at", "spots"), "10,0,0 10,-2,0 12,-2,0 8,0,0 12,0,0 10,2,0 12,2,0"s);
        Seeker crowded(searching("`places`: `grid(focus, 1e30, 1)`, `capacity`: 9"));
        crowded.next();
        QCOMPARE(crowded.read(crowded.me, "vec(count(spots), max(spots, abs(at.x - 10)), max(spots, abs(at.y)))"),
                 "9,1,1"s);
    }

    void agentsAtNearlyOneHeightGetTheSameGrid() {
        for (const auto& [call, expected] : {std::pair("vec(0, 0, 2.97), 1, 2", "0,0,3"),
                                             {"vec(0, 0, 3.02), 1, 2", "0,0,3"},
                                             {"vec(0, 0, 3.02), 1, 2, 4", "0,0,4"},
                                             {"vec(0, 0, 3.02), 1, 2, 0", "0,0,3.02"}}) {
            Seeker seeker(searching("`places`: `grid("s + call + ")`"));
            seeker.next();
            QCOMPARE(seeker.read(seeker.me, "at", "spots"), std::string(expected));
        }
    }

    void heightIsNoPartOfAFlankingAngle() {
        Project project = searching("`preset`: `flank`", "find_places[assessment=spots;focus=vec(0,0)]");
        project.up = "y";
        project.kinds[0].facts = Json().set("position", Json().push(0).push(8).push(3));
        Seeker seeker(project);
        seeker.next();
        // Of 16 places 22.5 degrees apart, the one ahead and two to each side are within 60 degrees.
        QCOMPARE(seeker.read(seeker.me, "vec(count(spots), count(spots where at.z > 3))"), "11,0,0"s);
    }

    void cheapFiltersComeBeforeCostlyOnesWhateverTheirOrder() {
        Seeker seeker(searching(
            fourPlaces + R"(, `columns`: [{`name`: `score`, `value`: `10 - way`}, {`name`: `way`, `value`: `path(at)`}],
            `filters`: [{`name`: `near`, `value`: `way < 5`}, {`name`: `lit`, `value`: `light(at) > 0`}, {`name`: `north`, `value`: `at.y >= 0`}],
            `summaries`: [{`name`: `best`, `value`: `best(rows, score).at`}])"));
        QCOMPARE(seeker.next(), "light(2) path(2) light(0) light(-2) =S"s);
        QCOMPARE(seeker.verdicts(), "8 lit lit north"s);
        QCOMPARE(seeker.read(seeker.me, "spots.best + spots.focus"), "12,0,5"s);
    }

    void theBudgetSpreadsASearchOverTicks() {
        Seeker seeker(searching(fourPlaces + ", `columns`: [{`name`: `score`, `value`: `light(at)`}]",
                                "find_places[assessment=spots]", "3"));
        QCOMPARE(seeker.next(), "light(2) light(0) light(-2) =R"s);
        QCOMPARE(seeker.verdicts(), "2 0 -2 ?"s);
        QCOMPARE(seeker.next(), "light(0) =S"s);
    }

    void aFormulaThatNeedsMoreThanTheBudgetStillGetsDone() {
        Seeker seeker(searching(
            "`places`: `ring(position, 2, 2)`, `columns`: [{`name`: `score`, `value`: `light(at) + light(at)`}]",
            "find_places[assessment=spots]", "1"));
        QCOMPARE(seeker.next(), "light(2) light(2) =R"s);
        QCOMPARE(seeker.next(), "light(-2) light(-2) =S"s);
    }

    void lateAnswersArePolledAndWithdrawnAtAnAbort() {
        Seeker seeker(searching(
            "`places`: `ring(position, 2, 2)`, `columns`: [{`name`: `score`, `value`: `path(at + vec(x, 0))`}]",
            "reactive_sequence(condition[test=x<9] find_places[assessment=spots])", "1"));
        seeker.delay = 2;
        QCOMPARE(seeker.next(), "path(2) =R"s);
        seeker.set(seeker.me, "x", 1);
        QCOMPARE(seeker.next(), "path(2). path(-1) =R"s);
        QCOMPARE(seeker.next(), "path(2). path(-1). =R"s);
        QCOMPARE(seeker.verdicts(), "2 ?"s);
        seeker.set(seeker.me, "x", 9);
        QCOMPARE(seeker.next(), "path(-1)! =F"s);
        QCOMPARE(seeker.verdicts(), "2 -"s);
        QCOMPARE(seeker.due.size(), std::size_t{2});
    }

    void theGameGivesPlacesWithFieldsOrTheStandInDoes() {
        Seeker seeker(searching(
            "`places`: `cover(3)`, `capacity`: 3, `filters`: [{`name`: `tall`, `value`: `height > 1 and soft`}]"));
        seeker.delay = 1;
        QCOMPARE(seeker.next(), "cover(3) =R"s);
        QCOMPARE(seeker.next(), "cover(3). =S"s);
        QCOMPARE(seeker.read(seeker.me, "at", "spots"), "3,2,0 3,3,0"s);
        nerve_bind_query(seeker.world.get(), nerve_find_query(seeker.program.get(), "cover"), nullptr, nullptr);
        QCOMPARE(seeker.next(), "=F"s);
        QCOMPARE(seeker.verdicts(), "tall tall"s);
    }

    void choicesCanScoreThePlaces() {
        Project project = searching(fourPlaces, "sequence(find_places[assessment=spots] reasoner(choice[each=s in "
                                                "spots](consideration[base=s.at.y] go[to=s.at])))");
        findNamed(project.vocabulary.actions, "go")->parameters = {{"to", "vector"}};
        QCOMPARE(Seeker(project).next(), "go(0,2,5) =R"s);
    }

    void anAskRunsUntilItsAnswerComes() {
        Seeker seeker(searching(fourPlaces, "ask[query=path(vec(x+4,0));into=n]"));
        seeker.delay = 1;
        QCOMPARE(seeker.next(), "path(4) =R"s);
        seeker.set(seeker.me, "x", 1);
        QCOMPARE(seeker.next(), "path(4). =S"s);
        QCOMPARE(seeker.number(seeker.me, "n"), 4.0);
    }

    void aCachedAnswerServesUntilItIsTooOld() {
        Project project =
            searching(fourPlaces, "sequence(condition[test=light(vec(x,0))<9] ask[query=path(vec(7,0))])");
        project.vocabulary.queries[0].cache = 3;
        project.vocabulary.queries[1].cache = 2;
        project.vocabulary.queries[1].cacheSize = 2;
        Seeker seeker(project);
        std::vector<std::string> logs;
        for (const double x : {0, 1, 0, 0, 2, 1}) {
            seeker.set(seeker.me, "x", x);
            logs.push_back(seeker.next());
        }
        QCOMPARE(join(logs, " | "),
                 "light(0) path(7) =S | light(1) =S | =S | light(0) =S | light(2) path(7) =S | light(1) =S"s);
    }

    void watchingACachedQueryChangesNothing() {
        Project project = searching(fourPlaces);
        project.vocabulary.queries[1].cache = 2;
        Seeker seeker(project);
        std::array<std::uint64_t, 2> hashes{};
        nerve_world_hash(seeker.world.get(), &hashes[0]);
        QCOMPARE(seeker.number(seeker.me, "light(vec(3, 0))"), 3.0);
        nerve_world_hash(seeker.world.get(), &hashes[1]);
        QCOMPARE(hashes[0], hashes[1]);
    }

    void mistakesAreNamed() {
        VERIFY_CONTAINS(problemsOf(searching(fourPlaces, "a")), "no find_places node runs 'spots'");
        VERIFY_CONTAINS(problemsOf(searching("`places`: `rign(position, 2, 4)`")), "did you mean 'ring'");
        VERIFY_CONTAINS(problemsOf(searching("`places`: `ring(position, 2)`")), "write ring(centre, radius, count)");
        VERIFY_CONTAINS(problemsOf(searching(fourPlaces + ", `capacity`: 5000")), "from 1 to 1024");
        VERIFY_CONTAINS(problemsOf(searching(fourPlaces + ", `filters`: [{`name`: `f`, `value`: `path(at) < 3`}]")),
                        "'path' is slow");
        VERIFY_CONTAINS(problemsOf(searching(fourPlaces + ", `columns`: [{`name`: `f`, `value`: `previous`}]")),
                        "afresh");
        VERIFY_CONTAINS(problemsOf(searching("`over`: `props`")), "only one with 'places'");
        VERIFY_CONTAINS(problemsOf(searching(fourPlaces, "condition[test=exists(cover(1))]")), "gives places");
        VERIFY_CONTAINS(problemsOf(searching(fourPlaces, "ask[query=line_of_sight(position,position);into=n]")),
                        "the answer is true or false");
    }
};

NERVE_TEST(PlacesTest)
#include "places_test.moc"
