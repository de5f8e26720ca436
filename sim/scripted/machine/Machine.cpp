#include "sim/scripted/machine/Machine.h"

#include "protocol/base/Text.h"
#include "protocol/model/CommonEvents.h"
#include "protocol/model/ScriptFaultEvents.h"
#include "protocol/model/ServerName.h"
#include "sim/scripted/machine/MissingSetup.h"
#include "sim/scripted/testing/TestDriver.h"
#include "sim/scripted/world/Prefab.h"

#include <fmt/format.h>

namespace walkerscope::sim::scripted {

using enforce::Fault;
using enforce::ScriptValue;
using enforce::Site;
using enforce::Type;

Machine::Machine(Run& run, std::string name)
    : m_run(run), m_name(std::move(name)), m_isServer(m_name == serverName), m_startedAt(run.now),
      m_random(run.scenario.seed, "scripts", m_isServer ? 0 : playerId()), m_interpreter(run.runtime, *this)
{
    constexpr std::int64_t stepsInTickOfTrial = 5'000'000;
    if (run.scenario.isTrial)
        m_interpreter.budget().limitSteps(stepsInTickOfTrial);
}

void Machine::enter(Activity activity, const std::function<void()>& work)
{
    if (!m_run.stopReason.empty())
        return;
    m_recorder.finishRepeatedWrites();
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
        attempt([this] { m_interpreter.objects().collect(); });
    m_recorder.finishRepeatedWrites();
    m_recorder.noteDeepWrites();
    --m_depth;
    m_activity = std::move(activity);
    if (m_depth == 0)
        m_lifecycle.finishRemovals();
}

void Machine::setCause(EventId cause)
{
    m_recorder.finishRepeatedWrites();
    m_activity.cause = std::move(cause);
}

Machine::FaultText Machine::describe(const Fault& fault, const std::string& message) const
{
    constexpr std::size_t mostLines = 20;
    const std::vector<Fault::Call>& calls = *fault.stack;
    std::string stack = "Stack trace:";
    for (const Fault::Call& call : std::span(calls).first(std::min(calls.size(), mostLines)))
        stack += fmt::format("\n{} in {}", m_run.scripts().positionOf(call.site), call.function);
    stack += calls.size() > mostLines ? fmt::format("\nand {} more", calls.size() - mostLines) : "";
    const std::string position = calls.empty() ? "" : m_run.scripts().positionOf(calls[0].site) + ' ';
    return {fmt::format("{}on {}: {}", position, m_name, message), stack, calls.size() > 1};
}

void Machine::handle(const Fault& fault)
{
    if (m_run.test)
        return m_run.test->onFault(fault);
    const Site site = fault.stack->empty() ? Site() : fault.stack->front().site;
    const std::string missing = missingSetup(m_run, fault, m_isServer);
    const std::string message = shortened(missing.empty() ? fault.what() : missing, longestEventText);
    const bool mayFail =
        !fault.stack->empty() && std::ranges::count(scenario().failingMethods, fault.stack->front().function) > 0;
    if (fault.kind == Fault::ScriptError && missing.empty() && !mayFail) {
        for (const Fault::Call& call : *fault.stack)
            m_run.ran.fail(call.site);
        m_log.note(
            commonEvents.engineError, noEntity,
            Values().add("channel", "SCRIPT").add("message", message).add("stack", describe(fault, message).stack),
            site);
    } else if (fault.kind != Fault::Limit) {
        enter(m_activity, [&] { m_run.stoppedCalls.end(*this, fault, message); });
    } else if (m_run.stopReason.empty()) {
        const FaultText text = describe(fault, message);
        m_run.stopReason = text.reason();
        m_run.stoppedCalls.stops.push_back({m_run.stopReason, fault.needs, site});
        m_log.note(commonEvents.runStopped, noEntity, Values().add("message", text.located).add("stack", text.stack),
                   site);
    }
}

void Machine::noteReplicationError(std::string_view subject, const std::string& message)
{
    if (!m_interpreter.stack().isInGame())
        m_log.noteRoutine(
            scriptFaultEvents.replicationError, currentEntity(),
            [&] { return Values().add("subject", std::string(subject)).add("message", message); },
            m_interpreter.stack().site());
}

std::optional<ScriptValue> Machine::call(enforce::Object& object, std::string_view method, enforce::Arguments arguments,
                                         bool onlyUsers)
{
    const enforce::Callable* callable =
        chooseByValues(m_run.types(), m_run.types().methodsOf(*object.type, method), arguments);
    if (!callable || !callable->function->body || (onlyUsers && !callable->scope.isUserCode()))
        return std::nullopt;
    return m_interpreter.calls().call(*callable, &object, std::move(arguments));
}

std::optional<bool> Machine::ask(enforce::Object& object, std::string_view method, enforce::Arguments arguments)
{
    const auto answer = call(object, method, std::move(arguments));
    return answer ? std::optional(m_interpreter.requireKnown(*answer).toBool()) : std::nullopt;
}

bool Machine::isRegistered(const Copy& copy) const
{
    // A system has no RplComponent to wait for.
    if (copy.stage == Copy::Ready || !m_run.entities.planOf(copy.id, 0).type->isA("IEntity"))
        return true;
    // The documents describe the components of the server's entity, and not the entity itself or a client's copy.
    const std::span frames = m_interpreter.stack().frames();
    const auto isEntitys = [&copy](const enforce::Frame& frame) { return frame.self() == copy.objects[0].get(); };
    const bool isInEntitysInit = copy.stage == Copy::Initialising && std::ranges::any_of(frames, isEntitys);
    return (!m_isServer || isInEntitysInit) && m_run.assumes(&EngineSettings::registersBeforeInit);
}

enforce::Object* Machine::singleton(std::string_view className, std::string_view label)
{
    enforce::Ref& object = m_singletons[{className, label}];
    if (!object) {
        object = m_interpreter.objects().allocate(m_run.types().named(className));
        object->label = label;
        m_interpreter.objects().forgetGameMembers(*object.get());
    }
    return object.get();
}

EntityId Machine::currentEntity() const
{
    for (const enforce::Frame& frame : std::views::reverse(m_interpreter.stack().frames())) {
        if (const Item* item = itemOf(frame.self()))
            return item->copy->id;
    }
    return noEntity;
}

std::optional<ScriptValue> Machine::answer(std::string_view name, const Type* type, const Type* result)
{
    const Answer* given = m_run.findAnswer(name, type);
    if (!given)
        return std::nullopt;
    m_run.coverage.useAnswer(*given);
    if (given->returns)
        return valueOf(*this, *given->returns, result);
    return result && result->isVoid() ? ScriptValue() : m_interpreter.unknown(given->call, result);
}

std::optional<ScriptValue> Machine::resultForAnyObject(std::string_view name)
{
    // Whichever entity an RplComponent is on, the server is its authority.
    if (name == "BaseRplComponent.IsProxy" && !m_run.test)
        return !m_isServer;
    if (name == "BaseRplComponent.Role" && !m_run.test)
        return m_isServer ? 0 : 1;
    if (name == "BaseRplComponent.IsMaster" && !m_run.test)
        return m_isServer && assumeExists("server-owned entity");
    return std::nullopt;
}

bool Machine::assumeExists(std::string_view source)
{
    if (std::ranges::count(scenario().engine.absent, source) > 0)
        return false;
    if (m_run.test)
        m_interpreter.needAnswer(source);
    if (!m_interpreter.stack().isInGame())
        m_run.reliance.objects.insert(source);
    return true;
}

bool Machine::mayExistUnseen(const Type& type)
{
    const bool isOfTheWorld = !type.declared || type.isA("IEntity") || type.isA("GenericComponent") ||
                              type.isA("WorldSystem") || m_run.types().layoutOf(type).lacksBase;
    return isOfTheWorld && !m_run.entities.hasClass(type);
}

bool Machine::returnsStartupObject(const enforce::Callable& callable)
{
    return callable.isStatic() && callable.function->name == "GetInstance";
}

void Machine::onUnknownEffect(std::string_view name)
{
    if (m_run.test)
        m_run.test->onMissingCall(name);
}

void Machine::onEngineCall(std::string_view name, std::span<const ScriptValue> arguments)
{
    onUnknownEffect(name);
    if (m_interpreter.stack().isInGame())
        return;
    const EventId event = m_log.noteRoutine(
        commonEvents.engineCall, currentEntity(),
        [&] { return Values().add("call", validUtf8(name)).add("arguments", listed(arguments)); },
        m_interpreter.stack().site());
    const std::string_view method = name.substr(name.rfind('.') + 1);
    if (Copy* own = copy(currentEntity()); own && (method.starts_with("Set") || method.starts_with("Clear"))) {
        auto& [count, last] = own->setterCalls[std::string(name)];
        ++count;
        last = event;
    }
}

void Machine::onSkipped(const enforce::Callable& method, const ScriptValue& self)
{
    if (m_run.test)
        m_run.test->onMissingCall(self.unknown() ? self.unknown()->source : std::string_view(method.name));
    else if (!m_run.findAnswer(method.name, method.scope.type))
        m_run.stoppedCalls.skip(*this, method, self);
}

void Machine::onPrint(const std::string& text)
{
    // The game's mode logs each change of its state, which says nothing about the mod.
    if (m_interpreter.stack().isInGame() && currentEntity() != noEntity && currentEntity() == m_run.entities.gameMode())
        return;
    m_log.note(commonEvents.enginePrint, currentEntity(), Values().add("message", shortened(text, longestEventText)),
               m_interpreter.stack().site());
    m_recorder.printed().read(validUtf8(text));
}

void Machine::onLoggedError(const std::string& message)
{
    // A logged error does not fail a test in the game.
    if (m_run.test)
        onPrint(message);
    else
        handle(m_interpreter.stack().faultOf(Fault::ScriptError, message));
}

void Machine::callLater(const ScriptValue& function, std::int32_t milliseconds, enforce::Arguments arguments)
{
    m_callQueue.callLater(*singleton("ScriptCallQueue"), function, milliseconds, false, std::move(arguments));
}

void Machine::onWrite(enforce::Object& object, const enforce::Field& field, const ScriptValue& before)
{
    if (Item* item = itemOf(&object); item && item->plan)
        m_recorder.noteScriptWrite(*item, field, before);
}

bool Machine::onDelete(enforce::Object& object)
{
    const Item* item = itemOf(&object);
    if (item && item->copy->objects[0].get() == &object && !item->copy->isBeingRemoved) {
        const EventKind& kind = m_isServer ? commonEvents.entityDeleted : commonEvents.streamOut;
        m_lifecycle.remove(*item->copy, m_log.note(kind, item->copy->id, {}, m_interpreter.stack().site()));
    }
    return item != nullptr;
}

void Machine::onFirstRun(const enforce::Code& code)
{
    if (code.callable) {
        m_run.coverage.reach(code.callable->site());
        m_run.ran.reach(code.callable->site());
        m_run.entered.insert(code.callable->function);
        m_run.probes.attach(m_run, *code.callable);
    }
    // The game would not compile the mod. Here the name is an unknown, so that the rest can still be judged.
    for (const enforce::UndeclaredName& name : code.scope.isUserCode() && !scenario().isTrial
                                                   ? std::span(code.undeclaredNames)
                                                   : std::span<const enforce::UndeclaredName>()) {
        const std::string owner = name.owner ? std::string(name.owner->name()) + '.' : "";
        if (m_run.findAnswer(owner + std::string(name.name), code.scope.type))
            continue;
        const std::string nearest = m_run.types().unknownNames().nearestTo(name);
        m_log.noteIncomplete(fmt::format("{}: unknown-name: {}{}",
                                         m_run.scripts().positionOf({code.scope.script, name.range.begin}),
                                         name.message(), nearest.empty() ? "" : "; did you mean " + nearest + '?'));
    }
}

void Machine::onStatement(Site site)
{
    if (!m_run.probes.isEmpty() && !m_run.probes.step(*this))
        return;
    m_run.coverage.reach(site);
    m_run.ran.reach(site);
    if (m_run.test && !m_run.runtime.isTracing)
        m_run.test->onStatement(site);
    if (m_run.watcher)
        m_run.watcher(*this);
}

} // namespace walkerscope::sim::scripted
