#pragma once

#include "inspector/analysis/checks/Finding.h"
#include "recordings/store/Recording.h"

#include <QJsonArray>
#include <QStringList>

namespace walkerscope::test {

using Overrides = std::vector<std::string>;

/// The eight weak spots and the eight pitfalls, each as `pitfalls` spells it and by the check that finds it.
struct KnownBug {
    const char* pitfall;
    const char* check;
};
extern const std::array<KnownBug, 16> knownBugs;
/// The override that switches all of them on.
std::string everyPitfall();

/// A run's frames, for a test to alter before they are recorded.
class TestRun {
public:
    /// A built-in's name, or a scenario's text.
    explicit TestRun(const std::string& scenario, const Overrides& overrides = {});
    /// The hunt's scenario for the seed.
    static TestRun random(std::uint64_t seed, const Overrides& overrides);

    /// Changes the machine's first walker in those ticks.
    TestRun& alter(const std::string& machine, TickRange ticks, const std::function<void(State&)>& change);
    /// Changes each event of the kind, and takes away those for which `change` returns false.
    TestRun& alterEvents(const std::string& kind, const std::function<bool(Event&)>& change);
    /// Takes the frames away, and states the gap.
    TestRun& lose(const std::string& machine, TickRange ticks);
    /// As a game reports it: under another producer's name, with no scenario and no word of snapshots' ticks.
    TestRun& asFromAGame();
    /// Leaves only the fields whose names pass.
    TestRun& keepFields(const std::function<bool(const std::string&)>& keeps);

    Bytes bytes() const;
    QByteArray file() const { return QByteArray::fromStdString(bytes()); }
    std::unique_ptr<Recording> recording() const;
    /// Throws Error unless it is the same on several threads.
    analysis::Verdict verdict(const std::vector<Expectation>& expectations = {}) const;

    Header header;
    std::vector<Frame> frames; ///< By tick.

private:
    struct Loss {
        std::string machine;
        Role role;
        TickRange ticks;
    };
    std::vector<Loss> m_losses;
};

std::unique_ptr<Recording> clipOf(const Recording& recording, TickRange ticks);
/// The values with one of them replaced or, given none, left out.
Values withValue(const Values& values, const std::string& name, const std::optional<Value>& value);

/// Each finding as "check machine tick".
QStringList placesOf(const analysis::Verdict& verdict);
QStringList notRunOf(const analysis::Verdict& verdict);
/// One key's text in each object of a list.
QStringList columnOf(const QJsonValue& list, const QString& key);

inline QString text(const std::string& utf8)
{
    return QString::fromStdString(utf8);
}

} // namespace walkerscope::test
