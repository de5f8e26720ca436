// Running scripts, their faults and events, and what the interpreter asks.

#include "sim/scripted/machine/Machine.h"

#include "protocol/base/Text.h"
#include "protocol/model/Limits.h"
#include "protocol/model/ServerName.h"
#include "sim/scripted/machine/MissingSetup.h"
#include "sim/scripted/record/PrintedRecords.h"

#include <fmt/format.h>

#include <ranges>

namespace walkerscope::sim::scripted {

using enforce::Fault;
using enforce::RunType;
using enforce::ScriptValue;
using enforce::Site;

namespace {

/// Well below what a frame can hold, which leaves room to say so.
constexpr std::size_t mostEventsInTick = walkerscope::limits::listLength / 4;
constexpr std::size_t longestEventText = 2000;

} // namespace

std::string listed(std::span<const ScriptValue> values)
{
    constexpr std::size_t mostListed = 16;
    std::string text;
    for (const ScriptValue& value : values.first(std::min(values.size(), mostListed)))
        text += (text.empty() ? "" : ", ") + shown(value);
    return shortened(values.size() > mostListed ? text + ", …" : text, longestEventText);
}

Machine::Machine(Run& run, std::string name)
    : m_run(run), m_name(std::move(name)), m_isServer(m_name == serverName), m_startedAt(run.now),
      m_random(run.scenario.seed, "scripts", m_isServer ? 0 : playerId()), m_interpreter(run.types, *this),
      m_printed(std::make_unique<PrintedRecords>(*this))
{
    m_interpreter.setTracer(this);
}

Machine::~Machine() = default;

void Machine::enter(Activity activity, const std::function<void()>& work)
{
    if (!m_run.stopReason.empty())
        return;
    std::swap(m_activity, activity);
    ++m_depth;
    const auto attempt = [this](const auto& step) {
        try {
            step();
        } catch (const Fault& fault) {
            handle(fault);
        }
    };
    attempt(work);
    if (m_run.stopReason.empty())
        attempt([this] { m_interpreter.collect(); });
    noteDeepWrites();
    --m_depth;
    m_activity = std::move(activity);
    if (m_depth == 0 && !m_doomed.empty())
        removeDoomed();
}

void Machine::handle(const Fault& fault)
{
    constexpr std::size_t mostLines = 20;
    const std::vector<Fault::Call>& calls = *fault.stack;
    std::string stack = "Stack trace:";
    for (const Fault::Call& call : std::span(calls).first(std::min(calls.size(), mostLines)))
        stack += fmt::format("\n{} in {}", m_run.scripts().placeOf(call.site), call.function);
    stack += calls.size() > mostLines ? fmt::format("\nand {} more", calls.size() - mostLines) : "";
    const Site site = calls.empty() ? Site() : calls[0].site;
    const std::string missing = missingSetup(m_run, fault, m_isServer);
    const std::string message = shortened(missing.empty() ? fault.what() : missing, longestEventText);
    if (fault.kind == Fault::ScriptError && missing.empty()) {
        for (const Fault::Call& call : calls) {
            if (call.site.script)
                m_run.ran.fail(call.site);
        }
        note(commonEvents.engineError, noEntity,
             Values().add("channel", "SCRIPT").add("message", message).add("stack", stack), site);
    } else if (m_run.stopReason.empty()) {
        const std::string reason = fmt::format("{}{}on {}: {}", site.script ? m_run.scripts().placeOf(site) : "",
                                               site.script ? " " : "", m_name, message);
        m_run.stopReason = calls.size() > 1 ? reason + '\n' + stack : reason;
        note(commonEvents.runStopped, noEntity, Values().add("message", reason).add("stack", stack), site);
    }
}

std::optional<ScriptValue> Machine::call(enforce::Object& object, std::string_view method, enforce::Arguments arguments,
                                         bool onlyUsers)
{
    const enforce::Callable* callable =
        enforce::Interpreter::choose(m_run.types.methodsOf(*object.type, method), arguments);
    if (!callable || !callable->function->body || (onlyUsers && !callable->scope.isUsers()))
        return std::nullopt;
    ScriptValue self = &object;
    return m_interpreter.call(*callable, self, arguments);
}

enforce::Object* Machine::singleton(std::string_view className)
{
    enforce::Ref& object = m_singletons[className];
    if (!object) {
        object = m_interpreter.allocate(m_run.types.named(className));
        m_interpreter.forgetGameMembers(*object.get());
    }
    return object.get();
}

EventId Machine::note(const EventKind& kind, EntityId entity, Values values, Site site)
{
    return noteAfter(m_activity.cause, kind, entity, std::move(values), site);
}

EventId Machine::noteAfter(EventId cause, const EventKind& kind, EntityId entity, Values values, Site site)
{
    if (m_events.size() >= mostEventsInTick && !m_interpreter.frames().empty())
        m_interpreter.fail(
            Fault::Limit,
            fmt::format("the scripts have made more than {} events in one tick; is a loop endless?", mostEventsInTick));
    if (isBare(entity)) {
        if (kind == commonEvents.streamIn || kind == commonEvents.streamOut)
            return cause;
        entity = noEntity;
    }
    if (site.script)
        values.add("file", m_run.scripts().nameOf(*site.script)).add("line", site.line());
    EventId id{m_name, ++m_counter};
    m_events.push_back({id, m_run.now, std::string(kind.name), entity, std::move(cause), std::move(values)});
    return id;
}

EventId Machine::noteInStreak(Streak& streak, const EventKind& kind, EntityId entity,
                              const std::function<Values()>& values, Site site)
{
    const bool goesOn = m_activity.isRoutine && streak.site == site && streak.tick == m_run.now - 1;
    const bool isTold = m_activity.isRoutine && streak.site == site && streak.tick >= m_run.now - 1 && streak.repeats;
    if (!isTold) {
        Values all = values();
        streak = {site, m_run.now, goesOn, note(kind, entity, goesOn ? all.add("repeats", true) : all, site)};
    }
    streak.tick = m_run.now;
    return streak.event;
}

EntityId Machine::presentEntity() const
{
    for (const auto& frame : std::views::reverse(m_interpreter.frames())) {
        if (const Item* item = itemOf(frame.self.object()))
            return item->copy->id;
    }
    return noEntity;
}

void Machine::onEnter(const enforce::Callable& callable)
{
    m_run.coverage.reach(callable.site());
    m_run.entered.insert(callable.function);
}

void Machine::onStatement(const enforce::Interpreter& interpreter)
{
    const enforce::Interpreter::Frame& frame = interpreter.frames().back();
    m_run.coverage.reach({frame.scope.script, frame.byte});
    m_run.ran.reach({frame.scope.script, frame.byte});
    if (m_run.watcher)
        m_run.watcher(*this);
}

std::optional<ScriptValue> Machine::answer(std::string_view name, const RunType* type, const RunType* result)
{
    const std::size_t dot = name.rfind('.');
    for (const Answer& given : scenario().answers) {
        const std::string_view call = given.call;
        const bool isForHeir = type && dot != std::string_view::npos && call.ends_with(name.substr(dot)) &&
                               type->isA(call.substr(0, call.size() - (name.size() - dot)));
        if (call != name && !isForHeir)
            continue;
        m_run.coverage.useAnswer(given);
        if (given.returns)
            return valueOf(*given.returns, result);
        return result && result->isVoid() ? ScriptValue() : enforce::Unknown{given.call, result};
    }
    return std::nullopt;
}

bool Machine::assumeExists(std::string_view source)
{
    if (std::ranges::count(scenario().engine.absent, source) > 0)
        return false;
    if (!m_interpreter.isInGame())
        m_run.assumedObjects.insert(source);
    return true;
}

bool Machine::mayExistUnseen(const RunType& type)
{
    const bool isOfTheWorld = !type.declared || type.isA("IEntity") || type.isA("GenericComponent") ||
                              type.isA("WorldSystem") || m_run.types.layoutOf(type).lacksBase;
    return isOfTheWorld && std::ranges::none_of(scenario().entities, [&](const EntitySetup& entity) {
               return std::ranges::any_of(entity.classes,
                                          [&](const std::string& name) { return m_run.types.named(name).isA(type); });
           });
}

void Machine::onEngineCall(std::string_view name, std::span<const ScriptValue> arguments)
{
    if (m_interpreter.isInGame())
        return;
    const Site site = m_interpreter.site();
    noteInStreak(
        streakAt(site), commonEvents.engineCall, presentEntity(),
        [&] { return Values().add("call", validUtf8(name)).add("arguments", listed(arguments)); }, site);
}

void Machine::onPrint(const std::string& text)
{
    note(commonEvents.enginePrint, presentEntity(), Values().add("message", shortened(text, longestEventText)),
         m_interpreter.site());
    m_printed->read(validUtf8(text));
}

void Machine::warnOnce(const std::string& message)
{
    if (m_warnings.insert(message).second)
        noteAfter({}, commonEvents.runIncomplete, noEntity, Values().add("message", message));
}

} // namespace walkerscope::sim::scripted
