#include "tests/sim/Scene.h"

#include "protocol/model/FieldTable.h"
#include "sim/scenario/BuiltIns.h"
#include "sim/scenario/ScenarioText.h"
#include "sim/scenario/Simulations.h"

#include <QFile>
#include <fmt/format.h>

#include <ranges>

namespace walkerscope::test {
namespace {

constexpr float missing = std::numeric_limits<float>::quiet_NaN();

std::vector<double> numbersOf(const View& view, std::string_view field, int first, int last)
{
    std::vector<double> numbers;
    for (int tick = first; tick <= last; ++tick) {
        numbers.push_back(view.number(field, tick));
        if (std::isnan(numbers.back()))
            return {missing};
    }
    return numbers;
}

} // namespace

double Happening::number(std::string_view name) const
{
    return event.values.number(name).value_or(missing);
}

Vec3 Happening::vector(const std::string& name) const
{
    return event.values.vector(name).value_or(Vec3{missing, missing, missing});
}

const Frame* View::frame(int tick) const
{
    return tick >= 0 && tick < std::ssize(m_frames) ? m_frames[tick] : nullptr;
}

std::optional<Value> View::value(std::string_view field, int tick) const
{
    static const FieldTable table;
    const FieldInfo* info = table.find(field);
    if (!info)
        qFatal("there is no field %s", std::string(field).c_str());
    if (!frame(tick))
        return std::nullopt;
    if (info->scope == FieldScope::Machine)
        return frame(tick)->state.value(*info);
    const Entity* walker = frame(tick)->entity(m_walker);
    return walker ? walker->state.value(*info) : std::nullopt;
}

double View::number(std::string_view field, int tick) const
{
    const auto held = value(field, tick);
    return held ? Values().add("", *held).number("").value_or(missing) : missing;
}

QString View::text(std::string_view field, int tick) const
{
    const auto held = value(field, tick);
    return held ? QString::fromStdString(toText(*held)) : QString();
}

Vec3 View::vector(const std::string& group, int tick) const
{
    const auto part = [&](const char* axis) { return static_cast<float>(number(group + axis, tick)); };
    return {part(".x"), part(".y"), part(".z")};
}

double View::least(std::string_view field, int first, int last) const
{
    return std::ranges::min(numbersOf(*this, field, first, last));
}

double View::most(std::string_view field, int first, int last) const
{
    return std::ranges::max(numbersOf(*this, field, first, last));
}

QString View::spans(std::string_view field, const QString& wanted) const
{
    QStringList spans;
    int first = 0;
    for (int tick = 0; tick <= std::ssize(m_frames); ++tick) {
        if (value(field, tick) && text(field, tick) == wanted)
            continue;
        if (first < tick)
            spans << QString("%1-%2").arg(first).arg(tick - 1);
        first = tick + 1;
    }
    return spans.join(' ');
}

QString View::changes(std::string_view field) const
{
    QStringList values;
    for (int tick = 0; tick < std::ssize(m_frames); ++tick) {
        if (value(field, tick) && (values.isEmpty() || values.last() != text(field, tick)))
            values << text(field, tick);
    }
    return values.join(' ');
}

QList<Happening> View::events(std::string_view kind) const
{
    QList<Happening> found;
    for (const Frame* frame : m_frames) {
        if (!frame)
            continue;
        for (const Event& event : frame->events) {
            if (event.kind == kind && (m_walker == noEntity || event.entity == m_walker))
                found.append({static_cast<int>(event.tick), event});
        }
    }
    return found;
}

Happening View::only(std::string_view kind) const
{
    const QList<Happening> found = events(kind);
    return found.size() == 1 ? found.first() : Happening();
}

Ticks View::ticks(std::string_view kind) const
{
    Ticks ticks;
    for (const Happening& happening : events(kind))
        ticks << happening.tick;
    return ticks;
}

QString View::each(std::string_view kind, std::string_view name) const
{
    QStringList texts;
    for (const Happening& happening : events(kind))
        texts << happening.text(name);
    return texts.join(' ');
}

Scene::Scene(sim::WalkerScenario scenario)
{
    for (const sim::WalkerSetup& walker : scenario.walkers)
        m_walkers.push_back(walker.name);
    for (sim::WalkerSimulation simulation(std::move(scenario));; simulation.step()) {
        std::ranges::copy(simulation.frames(), std::back_inserter(m_frames));
        if (simulation.finished())
            break;
    }
}

Scene::Scene(double seconds, const std::vector<Step>& steps, const Settings& settings)
    : Scene(stage(seconds, steps, settings))
{
}

Scene Scene::fromCase(const QString& name, const Settings& settings)
{
    QFile file(WALKERSCOPE_SOURCE_DIR "/tests/sim/cases/" + name + ".toml");
    if (!file.open(QIODevice::ReadOnly))
        qFatal("there is no case %s", qPrintable(name));
    return Scene(sim::parseWalkerScenario(file.readAll().toStdString(), name.toStdString(), settings));
}

Scene Scene::builtIn(std::string_view name, const Settings& settings)
{
    const sim::BuiltInScenario* found = sim::findBuiltIn(name);
    if (!found)
        qFatal("there is no built-in %s", std::string(name).c_str());
    return Scene(sim::parseWalkerScenario(found->text, std::string(name), settings));
}

sim::WalkerScenario Scene::stage(double seconds, const std::vector<Step>& steps, const Settings& settings)
{
    std::string text = fmt::format("duration = {}\n", seconds);
    text += "client = [{name = 'c1'}, {name = 'c2'}]\n"
            "walker = [{name = 'atlas'}, {name = 'brute', position = [0, 0, 200]}]\n"
            "depot = [{position = [10, 0, 0]}]\n"
            "action = [\n";
    for (const Step& step : steps) {
        const sim::VerbInfo& verb = *std::ranges::find(sim::verbs(), step.verb, &sim::VerbInfo::name);
        text += fmt::format("{{at = {}, do = '{}'", step.at, step.verb);
        if (std::ranges::count(verb.required, "walker") > 0)
            text += fmt::format(", walker = '{}'", step.walker);
        text += (step.keys.empty() ? "" : ", ") + step.keys + "},\n";
    }
    return sim::parseWalkerScenario(text + "]\n", "stage", settings);
}

View Scene::on(const std::string& machine, const std::string& walker) const
{
    std::vector<const Frame*> frames(m_frames.back().tick + 1);
    for (const Frame& frame : m_frames) {
        if (frame.machine == machine)
            frames[frame.tick] = &frame;
    }
    const auto found = std::ranges::find(m_walkers, walker);
    if (std::ranges::count(frames, nullptr) == std::ssize(frames) || (found == m_walkers.end() && !walker.empty()))
        qFatal("there is no %s on %s", walker.c_str(), machine.c_str());
    return {std::move(frames), walker.empty() ? noEntity : static_cast<EntityId>(found - m_walkers.begin() + 1)};
}

QString Scene::causesOf(const Happening& happening) const
{
    QStringList chain;
    EventId wanted = happening.event.id;
    for (const Frame& frame : m_frames | std::views::reverse) {
        for (const Event& event : frame.events | std::views::reverse) {
            if (event.id != wanted)
                continue;
            chain.prepend(QString::fromStdString(event.id.machine + ':' + event.kind));
            wanted = event.cause;
        }
    }
    return chain.join(' ');
}

} // namespace walkerscope::test
