#include "core/base/random.h"
#include "core/debug/capture/capture_file.h"
#include "core/debug/capture/game_session.h"
#include "core/debug/recording.h"
#include "core/debug/replay.h"
#include "core/exchange/runtime_export.h"
#include "core/link/conversation.h"
#include "tests/core/link/camp.h"

#include <thread>

using namespace nerve;
using namespace nerve::test;
using link::Pace;

namespace {

// The game carries the bytes itself, to an editor's side in this process.
struct Wire {
    explicit Wire(NerveLink* linked) : link(linked) {
        const NerveLinkCarrier carrier{[](void* user, const void* bytes, std::size_t size) {
                                           Wire& wire = *static_cast<Wire*>(user);
                                           size = std::min(size, wire.room);
                                           if (wire.editor)
                                               wire.editor->reader().feed({static_cast<const char*>(bytes), size});
                                           return wire.isBroken ? -1 : static_cast<std::ptrdiff_t>(size);
                                       },
                                       [](void* user, void* buffer, std::size_t capacity) {
                                           Wire& wire = *static_cast<Wire*>(user);
                                           wire.toGame += wire.editor ? wire.editor->takeOutgoing() : std::string();
                                           const std::size_t size = wire.toGame.copy(static_cast<char*>(buffer),
                                                                                     std::min(capacity, wire.piece));
                                           wire.toGame.erase(0, size);
                                           return wire.isBroken ? -1 : static_cast<std::ptrdiff_t>(size);
                                       },
                                       [](void* user) {
                                           Wire& wire = *static_cast<Wire*>(user);
                                           ++wire.hangUps;
                                           wire.toGame.clear();
                                           wire.editor.reset();
                                       },
                                       this};
        nerve_link_carry(link, &carrier);
    }
    Wire(const Wire&) = delete;
    Wire& operator=(const Wire&) = delete;
    ~Wire() { nerve_link_carry(link, nullptr); }

    NerveLinkState update() const { return nerve_link_update(link); }
    void attach() {
        editor.emplace().setPace(Pace::run);
        update();
    }
    int ticks() const { return editor.value().reader().tape()->size(); }

    NerveLink* link;
    std::optional<debug::GameSession> editor;
    std::string toGame;
    std::size_t room = SIZE_MAX; // for one send
    std::size_t piece = SIZE_MAX;
    bool isBroken = false;
    int hangUps = 0;
};

// Until it is paused, and for twenty frames at most.
void run(Camp& camp, const Wire& wire) {
    for (int i = 0; i < 20 && wire.update() != NERVE_LINK_PAUSED; ++i)
        camp.frame();
}

} // namespace

class ConversationTest : public QObject {
    Q_OBJECT

private slots:
    void aGameIsHeldUntilTheEditorLetsItRunOrStep() {
        Camp camp({.capture = false});
        Wire wire(camp.link.get());
        camp.play(2);
        QCOMPARE(wire.update(), NERVE_LINK_ALONE);
        wire.editor.emplace();
        QCOMPARE(wire.update(), NERVE_LINK_PAUSED);
        QVERIFY(wire.editor->reader().program());
        for (const int ticks : {1, 2}) {
            wire.editor->setPace(Pace::step);
            QVERIFY(!wire.editor->isHeld());
            run(camp, wire);
            QCOMPARE(wire.ticks(), ticks);
            QVERIFY(wire.editor->isHeld());
        }
        QCOMPARE(wire.editor->reader().tape()->tick(0).time, 200);
    }

    void aTrapStopsTheGameAtItsVeryFrameAndAnEditThenChangesWhatItDoes() {
        Camp camp({.capture = false});
        Wire wire(camp.link.get());
        wire.room = 3;
        wire.attach();
        wire.editor->setTraps(debug::trapsOf({{"danger > threshold"}, {"no such name"}}, campProject()));
        run(camp, wire);
        QCOMPARE(camp.frames, 7);
        QCOMPARE(camp.log, "fight! flee "s);
        QVERIFY(wire.editor->isHeld());

        wire.editor->reload(*exportRuntime(campProject(9)));
        wire.editor->setPace(Pace::run);
        QCOMPARE(wire.update(), NERVE_LINK_ATTACHED);
        QCOMPARE(camp.reloads, 1);
        QVERIFY(wire.editor->takeVerdicts().at(0).isTaken);
        QCOMPARE(camp.frame(), "flee! fight(bow) =R"s);
        run(camp, wire);
        QCOMPARE(camp.frames, 11);

        auto recording = debug::Recording::start(debug::scriptOf(wire.editor->reader().tape()), {});
        while (recording->canExtend())
            recording->extend();
        QCOMPARE(recording->tickCount(), 11);
        QVERIFY(!recording->finished() && !recording->replay().strayedAt());
        QCOMPARE(recording->frame(6).entities[0].mind->parameters[0].value.text, "5"s);
        QCOMPARE(recording->frame(7).entities[0].mind->parameters[0].value.text, "9"s);
        wire.editor->reader().finish();
        QVERIFY(recording->finished());
    }

    void anEditThatCannotBeTakenIsRefusedWithItsCause() {
        Camp camp({.capture = false});
        Project other = campProject();
        other.name = "other";
        {
            Wire wire(camp.link.get());
            wire.attach();
            for (const auto& [exported, cause] :
                 {std::pair("{"s, "ends too early"), {*exportRuntime(other), "runs the project 'camp', not 'other'"}}) {
                wire.editor->reload(exported);
                QCOMPARE(wire.update(), NERVE_LINK_ATTACHED);
                const std::string refusal = wire.editor->takeVerdicts().at(0).refusal;
                VERIFY_CONTAINS(refusal, cause);
            }
        }
        camp.link.reset();
        camp.link = linkTo(camp.world.get(), {});
        Wire wire(camp.link.get());
        wire.attach();
        wire.editor->reload(*exportRuntime(campProject(9)));
        wire.update();
        const std::string refusal = wire.editor->takeVerdicts().at(0).refusal;
        VERIFY_CONTAINS(refusal, "takes no edits");
        QCOMPARE(camp.reloads, 0);
    }

    void aVanishedEditorReleasesThePausedGameAndTheNextStartsAfresh() {
        Camp camp;
        Wire wire(camp.link.get());
        wire.attach();
        wire.editor->setTraps("danger > 1");
        run(camp, wire);
        wire.isBroken = true;
        QCOMPARE(wire.update(), NERVE_LINK_ALONE);
        wire.isBroken = false;
        camp.play(5);
        wire.attach();
        run(camp, wire);
        QCOMPARE(wire.editor->reader().tape()->tick(0).time, 800);
        QCOMPARE(debug::readCapture(captureOf(camp.link.get()))->script.tape->size(), camp.frames);
    }

    void aSilentEditorReleasesItToo() {
        Camp camp({.capture = false});
        Wire wire(camp.link.get());
        wire.editor.emplace();
        QCOMPARE(wire.update(), NERVE_LINK_PAUSED);
        std::this_thread::sleep_for(link::longestSilence);
        // What arrived while the game was busy counts.
        wire.editor->ping();
        QCOMPARE(wire.update(), NERVE_LINK_PAUSED);
        std::this_thread::sleep_for(link::longestSilence);
        QCOMPARE(wire.update(), NERVE_LINK_ALONE);
    }

    void anEditorThatReadsNothingIsDroppedAtTheLimit() {
        Camp camp({.capture = false});
        Wire wire(camp.link.get());
        wire.attach();
        wire.room = 0;
        const std::string name(std::size_t{1} << 20U, 'x');
        int megabytes = 0;
        for (; wire.update() != NERVE_LINK_ALONE && megabytes < 100; ++megabytes) {
            wire.editor->ping();
            nerve_link_name(camp.link.get(), 1, name.c_str());
        }
        QVERIFY2(megabytes == 64 || megabytes == 65, std::to_string(megabytes).c_str());
    }

    void aBabblerIsDroppedByEitherSideAndNeverChangesADecision() {
        Random random{7};
        const auto babble = [&](std::size_t size) {
            std::string bytes(size, ' ');
            for (char& byte : bytes)
                byte = static_cast<char>(random.next() % (size % 2 == 0 ? 256 : 32));
            return bytes;
        };
        Camp camp({.capture = false});
        Camp alone({.capture = false});
        Wire wire(camp.link.get());
        for (int i = 0; i < 300; ++i) {
            std::string nonsense;
            // A third has the opening, and a third good checksums too.
            if (i % 3 == 2)
                link::appendBlock(nonsense, "\xFF\xFF" + babble(40 + i));
            else
                nonsense = std::string(8, '\x7F') + babble(40 + i);
            wire.toGame = (i % 3 == 0 ? "" : link::openingOf(link::editorMark)) + nonsense;
            QCOMPARE(wire.update(), NERVE_LINK_ALONE);
            QCOMPARE(wire.hangUps, i + 1);
            QCOMPARE(camp.frame(), alone.frame());

            debug::GameSession editor;
            editor.reader().feed((i % 3 == 0 ? "" : link::openingOf(link::captureMark)) + nonsense);
            QVERIFY(!editor.reader().fault().empty());
        }
    }

    void oneUpdateReadsOnlySoMuchOfAFlood() {
        Camp camp({.capture = false});
        Wire wire(camp.link.get());
        wire.attach();
        for (int i = 0; i < 100000; ++i)
            wire.editor->ping();
        QCOMPARE(wire.update(), NERVE_LINK_ATTACHED);
        QVERIFY(wire.toGame.size() > 500000);
    }
};

NERVE_TEST(ConversationTest)
#include "conversation_test.moc"
