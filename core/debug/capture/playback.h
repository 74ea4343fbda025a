// Plays a tape's inputs into a world of its own, through nerve.h as the game did.
#pragma once

#include "core/debug/capture/replies.h"
#include "core/sim/news.h"
#include "core/sim/run.h"

namespace nerve::debug {

// Its bodies hold only who is there, of what kind and team, and whether alive. All else is among the facts.
class Playback final : public sim::Run {
public:
    // The tape must have a tick.
    Playback(std::shared_ptr<const Tape> tape, std::shared_ptr<const sim::Prepared> prepared);

    // Stands where the first tick's agents are about to think.
    void start();
    // Goes on from another, which has another program.
    void takeOver(const Playback& earlier);
    // Whether the last tick went as it did in the game.
    bool wasAsCaptured() const { return m_hasSameResults && m_replies.wereAsCaptured(); }
    // Null without a map.
    const std::shared_ptr<const Ground>& ground() const { return currentTick().setting->ground; }

    const sim::Prepared& prepared() const override { return *m_prepared; }
    const sim::State& state() const override { return m_state; }
    NerveWorld* world() const override { return m_world.get(); }
    NerveAgent agent(int entity) const override;
    int entityOf(NerveEntity id) const override;
    std::string nameOf(NerveEntity id) const override;
    std::vector<std::string> cast() const override { return m_tape->castNames(); }
    std::int64_t time() const override { return currentTick().time; }
    std::size_t unknownAnswers() const override { return m_replies.unknownAnswers(); }

    void step() override;
    void trace(NerveTraceFn function, void* user) override { m_listener = {function, user}; }
    // All that a listener asks is on the side.
    void aside(const std::function<void()>& look) override { look(); }
    std::vector<sim::CheckedAlteration>& alterations() override { return m_alterations; }
    void restore(const Keyframe& keyframe) override;

    bool hasBound(const std::string& action) const { return m_setting && m_setting->actions.contains(action); }

private:
    struct Turn {
        NerveEntity id = 0;
        link::TickForm form = link::TickForm::plain;
        NerveResult result = NERVE_SUCCESS;
        std::uint32_t roomForEffects = 0;
    };

    const Tape::Tick& currentTick() const { return m_tape->tick(std::max(m_state.tick, 0)); }
    std::string_view prepareFor(const Tape::Tick& tick);
    void follow(const std::shared_ptr<const Tape::Setting>& setting);
    void addBodies(std::size_t castSize);
    void indexBodies();
    void play(link::Record& record);
    void restoreSave(NerveEntity id, std::string_view save);
    void notePresence(NerveEntity id, std::uint32_t capturedKind);
    NerveAgent tracedAgent(NerveEntity id);
    void think();
    void tickBodiless(const Turn& turn);
    void alter();
    void hear(const NerveTraceEvent& event);
    void readBodies(const std::vector<bool>& wasPresent);
    void report(sim::Event event);

    std::shared_ptr<const Tape> m_tape;
    std::shared_ptr<const sim::Prepared> m_prepared;
    api::Owned<NerveWorld> m_world;
    sim::State m_state;
    std::vector<sim::CheckedAlteration> m_alterations;

    std::shared_ptr<const Tape::Setting> m_setting;
    std::optional<Translation> m_translation;
    std::vector<const Tape::Member*> m_cast;
    std::map<std::pair<NerveEntity, std::string_view>, int> m_members; // by id and kind
    std::unordered_map<NerveEntity, int> m_entities;                   // the latest with each id

    Replies m_replies;
    std::vector<Turn> m_turns;
    std::vector<sim::Note> m_notes;
    std::pair<NerveTraceFn, void*> m_listener;
    bool m_isAside = true; // the game's replies are only looked at
    bool m_isAltered = false;
    bool m_hasSameResults = true;
};

} // namespace nerve::debug
