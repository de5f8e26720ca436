#pragma once

#include "app/runs/SimulationHost.h"
#include "recordings/capture/Feed.h"

#include <QObject>

#include <thread>

namespace walkerscope::ui {

/// Runs a simulation as `serve` does, but on a thread of this process and over inproc://.
class EmbeddedSimulation : public QObject {
    Q_OBJECT

public:
    /// Throws Error.
    explicit EmbeddedSimulation(const sim::Scenario& scenario);

    std::unique_ptr<Feed> feed() const { return publisherFeed({m_host.address()}, m_network); }

signals:
    void failed(const std::string& reason);

private:
    void run(const std::stop_token& stop);

    Network m_network;
    SimulationHost m_host;
    std::jthread m_thread; ///< Declared last, so that it ends before the host is destroyed.
};

} // namespace walkerscope::ui
