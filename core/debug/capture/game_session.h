// The editor's side of the live link, for one game, without the socket.
#pragma once

#include "core/debug/breakpoint.h"
#include "core/debug/capture/tape_reader.h"
#include "core/link/record_writer.h"

namespace nerve::debug {

// The expressions, a line each, with which the game can stop by itself where these breakpoints would.
std::string trapsOf(const std::vector<Breakpoint>& breakpoints, const Project& project);

class GameSession {
public:
    // The game's answer to an export.
    struct Verdict {
        bool isTaken = false;
        std::string refusal;
    };

    GameSession();
    GameSession(const GameSession&) = delete;
    GameSession& operator=(const GameSession&) = delete;

    TapeReader& reader() { return m_reader; }
    const TapeReader& reader() const { return m_reader; }
    // What is to be sent to the game.
    std::string takeOutgoing() { return std::exchange(m_outgoing, {}); }
    std::vector<Verdict> takeVerdicts() { return std::exchange(m_verdicts, {}); }

    void setPace(link::Pace pace);
    // As it was last set, or as the game has said since. The game begins held.
    link::Pace pace() const { return m_pace; }
    // The game has said that it is held, so the tape has all its ticks.
    bool isHeld() const { return m_pace == link::Pace::hold && m_obeyed == m_order; }
    void setTraps(const std::string& expressions);
    void reload(std::string_view exported);
    // The game drops an editor that says nothing for five seconds.
    void ping();

private:
    void hear(const link::Record& record);
    void say(link::Op op, std::uint32_t id = 0, std::uint32_t number = 0, link::RecordWriter::Texts texts = {});

    TapeReader m_reader;
    std::string m_outgoing;
    std::vector<Verdict> m_verdicts;
    std::size_t m_awaitedVerdicts = 0;
    link::Pace m_pace = link::Pace::hold;
    std::uint32_t m_order = 0;
    std::uint32_t m_obeyed = 0;
    std::string m_traps;
};

} // namespace nerve::debug
