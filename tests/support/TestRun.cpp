#include "tests/support/TestRun.h"

#include "app/runs/Runs.h"
#include "app/walker/RandomScenario.h"
#include "inspector/analysis/checks/CheckRunner.h"
#include "protocol/model/ServerName.h"
#include "recordings/bundle/Clip.h"
#include "recordings/store/Writer.h"

#include <QJsonObject>

namespace walkerscope::test {
namespace {

State keptOf(const State& state, const std::vector<const BuiltinField*>& kept)
{
    State rest;
    for (const BuiltinField* field : kept) {
        const FieldId id = field->info.id;
        if (state.knows(id) && field->info.type == FieldType::Text)
            rest.set(TextField{id, field->layout.textSlot}, state.text(field->layout.textSlot));
        else if (state.knows(id))
            rest.setBits(id, state.bits(id));
    }
    return rest;
}

} // namespace

const std::array<KnownBug, 16> knownBugs{{{"jump-replayed", "jump-replayed"},
                                          {"jump-skipped", "jump-skipped"},
                                          {"jump-kind", "jump-kind"},
                                          {"swap-replayed", "swap-replayed"},
                                          {"collapse-late", "collapse-late"},
                                          {"collapse-side", "collapse-side"},
                                          {"loadout-spill", "loadout-spill"},
                                          {"beam-direction", "beam-direction"},
                                          {"no-server-callback", "mounts-stale"},
                                          {"immediate-rescan", "weapon-scan-early"},
                                          {"no-speed-limiter", "overspeed"},
                                          {"shared-sound-source", "sound-swallowed"},
                                          {"no-landing-damper", "hard-landing"},
                                          {"server-only-explosion", "explosion-unseen"},
                                          {"ignore-gm-destroy", "wreck-skipped"},
                                          {"root-only-crew", "crew-survived"}}};

std::string everyPitfall()
{
    std::string list;
    for (const KnownBug& bug : knownBugs)
        list += fmt::format("'{}',", bug.pitfall);
    return "pitfalls=[" + list + ']';
}

TestRun::TestRun(const std::string& scenario, const Overrides& overrides)
{
    const bool isText = scenario.find('=') != std::string::npos;
    const auto simulation =
        loadScenario(isText ? ScenarioSource{scenario, "test"} : findScenario(scenario), overrides)->start();
    header = newRunHeader(*simulation);
    for (;; simulation->step()) {
        std::ranges::copy(simulation->frames(), std::back_inserter(frames));
        if (simulation->finished())
            break;
    }
}

TestRun TestRun::random(std::uint64_t seed, const Overrides& overrides)
{
    return TestRun(sim::writeScenario(hunting::randomScenario(seed, overrides)), overrides);
}

TestRun& TestRun::alter(const std::string& machine, TickRange ticks, const std::function<void(State&)>& change)
{
    for (Frame& frame : frames) {
        if (frame.machine == machine && ticks.contains(frame.tick) && !frame.entities.empty())
            change(frame.entities.front().state);
    }
    return *this;
}

TestRun& TestRun::alterEvents(const std::string& kind, const std::function<bool(Event&)>& change)
{
    for (Frame& frame : frames) {
        for (Event& event : std::exchange(frame.events, {})) {
            if (event.kind != kind || change(event))
                frame.events.push_back(std::move(event));
        }
    }
    return *this;
}

TestRun& TestRun::lose(const std::string& machine, TickRange ticks)
{
    std::erase_if(frames, [&](const Frame& frame) { return frame.machine == machine && ticks.contains(frame.tick); });
    m_losses.push_back({machine, machine == serverName ? Role::Server : Role::Client, ticks});
    return *this;
}

TestRun& TestRun::asFromAGame()
{
    header.producer = "a game";
    header.scenario.clear();
    keepFields([](const std::string& name) { return name != "net.snapshotTick"; });
    return alterEvents("stream.in", [](Event& event) {
        event.values.clear();
        return true;
    });
}

TestRun& TestRun::keepFields(const std::function<bool(const std::string&)>& keeps)
{
    std::vector<const BuiltinField*> kept;
    for (const BuiltinField& field : builtinFields()) {
        if (keeps(field.info.name))
            kept.push_back(&field);
    }
    for (Frame& frame : frames) {
        frame.state = keptOf(frame.state, kept);
        for (Entity& walker : frame.entities)
            walker.state = keptOf(walker.state, kept);
    }
    return *this;
}

Bytes TestRun::bytes() const
{
    Bytes bytes;
    Writer writer(sinkInto(bytes), header);
    for (const Frame& frame : frames)
        writer.add(frame);
    for (const Loss& loss : m_losses)
        writer.addGap(loss.machine, loss.role, {loss.ticks});
    writer.finish();
    return bytes;
}

std::unique_ptr<Recording> TestRun::recording() const
{
    return std::make_unique<Recording>(storageOf(bytes()), "take");
}

analysis::Verdict TestRun::verdict(const std::vector<Expectation>& expectations) const
{
    const auto recorded = recording();
    analysis::Verdict alone = analysis::judge(*recorded, expectations);
    if (alone != analysis::judge(*recorded, expectations, {}, 3))
        throw Error("three threads give another verdict than one");
    return alone;
}

std::unique_ptr<Recording> clipOf(const Recording& recording, TickRange ticks)
{
    Bytes bytes;
    writeClip(recording, ticks, sinkInto(bytes));
    return std::make_unique<Recording>(storageOf(std::move(bytes)), "clip");
}

Values withValue(const Values& values, const std::string& name, const std::optional<Value>& value)
{
    Values changed;
    for (const NamedValue& old : values) {
        if (old.name != name || value)
            changed.add(old.name, old.name == name ? *value : old.value);
    }
    return changed;
}

QStringList placesOf(const analysis::Verdict& verdict)
{
    QStringList places;
    for (const analysis::Finding& finding : verdict.findings)
        places << text(fmt::format("{} {} {}", finding.check, finding.machine, finding.tick));
    return places;
}

QStringList notRunOf(const analysis::Verdict& verdict)
{
    QStringList checks;
    for (const analysis::NotRun& notRun : verdict.notRun)
        checks << text(notRun.check);
    return checks;
}

QStringList columnOf(const QJsonValue& list, const QString& key)
{
    QStringList column;
    for (const auto& item : list.toArray())
        column << item.toObject()[key].toVariant().toString();
    return column;
}

} // namespace walkerscope::test
