#pragma once

// A short run's frames, kept so that the run need not be simulated a second time.

#include "protocol/base/Error.h"
#include "sim/engine/Simulation.h"

#include <memory>

namespace walkerscope::sim {

struct KeptRun {
    /// The most frames, entities, events and shapes together. A longer run is not kept, to bound the memory.
    static constexpr std::size_t mostItems = 20'000;

    /// Keeps the simulation's current tick. Call it for each tick from 0 on.
    void add(const Simulation& simulation)
    {
        for (const Frame& frame : simulation.frames())
            itemCount += 1 + frame.entities.size() + frame.events.size() + frame.shapes.size();
        if (itemCount > mostItems) {
            ticks.clear();
            return;
        }
        if (ticks.empty())
            header = simulation.header();
        ticks.emplace_back(simulation.frames().begin(), simulation.frames().end());
        isComplete = simulation.finished();
        if (isComplete) {
            stopReason = simulation.stopReason();
            assumptions = simulation.assumptions();
            ranStatements = simulation.ranStatements();
        }
    }

    Header header;
    std::vector<std::vector<Frame>> ticks;
    std::size_t itemCount = 0;
    bool isComplete = false; ///< It has every tick, and can be replayed.
    std::string stopReason;
    std::vector<Assumption> assumptions;
    std::vector<ScriptNotes::Statement> ranStatements;
};

/// Gives the frames of a complete KeptRun again. At every tick, it reports the assumptions and statements of the end.
class Replay : public Simulation {
public:
    explicit Replay(std::shared_ptr<const KeptRun> run) : m_run(std::move(run)) {}

    Header header() const override { return m_run->header; }
    Tick tick() const override { return static_cast<Tick>(m_index); }
    bool finished() const override { return m_index + 1 == m_run->ticks.size(); }
    std::span<const Frame> frames() const override { return m_run->ticks[m_index]; }
    std::string stopReason() const override { return finished() ? m_run->stopReason : ""; }
    std::vector<Assumption> assumptions() const override { return m_run->assumptions; }
    std::vector<ScriptNotes::Statement> ranStatements() const override { return m_run->ranStatements; }
    void step() override { m_index += finished() ? 0 : 1; }
    void inject(const Values&) override { throw Error("a replayed run takes no actions"); }

private:
    std::shared_ptr<const KeptRun> m_run;
    std::size_t m_index = 0;
};

} // namespace walkerscope::sim
