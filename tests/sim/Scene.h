#pragma once

// The fixture for all simulation tests: a whole run, read back by the public names of fields and events. Missing data
// reads as NaN, empty text or tick -1, so that a comparison fails instead of the program crashing.

#include "sim/walker/WalkerSimulation.h"

#include <QTest>

#define COMPARE_NEAR(actual, expected, tolerance)                                                                      \
    do {                                                                                                               \
        const double found = (actual);                                                                                 \
        QVERIFY2(std::abs(found - (expected)) <= (tolerance), qPrintable(QString::number(found, 'g', 9)));             \
    } while (false)

namespace walkerscope::test {

using Ticks = QList<int>;
/// KEY=VALUE overrides, as for --set.
using Settings = std::vector<std::string>;

/// An action. The walker is omitted if the verb takes none.
struct Step {
    double at;
    std::string verb;
    std::string keys; ///< TOML, with commas between keys.
    std::string walker = "atlas";
};

struct Happening {
    int tick = -1;
    Event event;

    double number(std::string_view name) const;
    QString text(std::string_view name) const { return QString::fromStdString(event.values.text(name)); }
    Vec3 vector(const std::string& name) const;
};

/// One machine's record of one walker. The scene must outlive it.
class View {
public:
    View(std::vector<const Frame*> frames, EntityId walker) : m_frames(std::move(frames)), m_walker(walker) {}

    /// Returns the frame, or null before the machine joins and after it leaves.
    const Frame* frame(int tick) const;
    std::optional<Value> value(std::string_view field, int tick) const;
    double number(std::string_view field, int tick) const;
    QString text(std::string_view field, int tick) const;
    Vec3 vector(const std::string& group, int tick) const;
    double speed(int tick) const { return vector("body.velocity", tick).horizontal().length(); }
    double least(std::string_view field, int first, int last) const;
    double most(std::string_view field, int first, int last) const;
    /// Returns the tick ranges in which the field equals `wanted`, as in "60-155 200-200".
    QString spans(std::string_view field, const QString& wanted) const;
    /// Returns the field's values in order, without consecutive repeats.
    QString changes(std::string_view field) const;

    QList<Happening> events(std::string_view kind) const;
    /// Returns the only event of this kind, or one with tick -1 unless there is exactly one.
    Happening only(std::string_view kind) const;
    Ticks ticks(std::string_view kind) const;
    /// Returns the value `name` of each event of this kind, separated by spaces.
    QString each(std::string_view kind, std::string_view name) const;

private:
    std::vector<const Frame*> m_frames; ///< Indexed by tick.
    EntityId m_walker;
};

class Scene {
public:
    explicit Scene(sim::WalkerScenario scenario);
    /// Runs the steps in the standard setup of stage().
    Scene(double seconds, const std::vector<Step>& steps, const Settings& settings = {});
    static Scene builtIn(std::string_view name, const Settings& settings = {});
    /// Runs a scenario from tests/sim/cases/.
    static Scene fromCase(const QString& name, const Settings& settings = {});

    /// Returns the standard setup: flat ground and a dedicated server. c1 and c2 are connected with a delay of three
    /// ticks, and snapshots are sent every third tick. Nobody is aboard atlas, at the origin, or brute, at [0, 0, 200].
    /// A depot is at [10, 0, 0].
    static sim::WalkerScenario stage(double seconds, const std::vector<Step>& steps, const Settings& settings = {});

    /// Returns one machine's view of a walker. With an empty name, the view has the events of all walkers.
    View on(const std::string& machine, const std::string& walker = "atlas") const;
    View server(const std::string& walker = "atlas") const { return on("server", walker); }
    /// Returns the chain from the first cause to the event, as in "c1:input c1:request.sent server:request.received".
    QString causesOf(const Happening& happening) const;
    const std::vector<Frame>& frames() const { return m_frames; }

private:
    std::vector<std::string> m_walkers;
    std::vector<Frame> m_frames;
};

/// Settings that many tests share.
inline const std::string c1Drives = "walker.atlas.driver=c1";
inline const std::string hardened = "rules=hardened";
inline const std::string listenServer = "server=listen";
inline const std::string noShields = "tuning.shield.points=0";

/// Two presses of the jump key, 0.2 s apart, from 1 s.
inline const std::vector<Step> doubleTap{{1, "jump"}, {1.2, "jump"}};

} // namespace walkerscope::test
